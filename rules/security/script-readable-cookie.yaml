id: security/script-readable-cookie
description: A page's scripts can read a cookie that signs the user in
languages: [javascript, typescript, python, java, kotlin, go, rust, csharp, php, ruby]
severity: medium
cwe: CWE-1004
paths: ['*', '!{dev,development,local}.{py,rb}', '!*_{dev,local}.py']
triggers:
  - { tool: cookie-flag, args: { flag: httponly }, where: { holds: credential } }
  - tool: call
    args:
      to:
        - '{*.session_store,session_set_cookie_params}(httponly)'
        - 'ini_set(1) if session.cookie_httponly'
        - 'Cookie.HttpOnly='
        - '{,*.}SESSION_COOKIE_HTTPONLY='
    where: { value: '^(?:false|0)$' }
    languages: [ruby, php, csharp, python]
    message: The session cookie lacks the HttpOnly flag, so an injected script can steal it
message: The cookie `$cookie` lacks the HttpOnly flag, so an injected script can steal it
suggestion: Set the HttpOnly flag.
wrong_if: the page's own scripts have to read it
examples:
  bad:
    - certainty: likely
      language: javascript
      code: |
        res.cookie('session', id, { secure: true });
    - certainty: likely
      language: java
      code: |
        class A { void f() throws Exception { Cookie c = new Cookie("access_token", token); c.setSecure(true); response.addCookie(c); } }
    - certainty: proved
      language: python
      code: |
        app.config['SESSION_COOKIE_HTTPONLY'] = False
    - certainty: proved
      language: go
      code: |
        package a
        func f(c *gin.Context) { c.SetCookie("token", token, 60, "/", "", true, false) }
  good:
    - language: javascript
      code: |
        res.cookie('XSRF-TOKEN', token, { httpOnly: false });
    - language: python
      code: |
        response.set_cookie('session', key, httponly=True)
    - language: csharp
      code: |
        class A { void F() { var o = new CookieOptions(); o.HttpOnly = true; Response.Cookies.Append("jwt", jwt, o); } }
