id: security/insecure-cookie
description: A cookie is sent over plain HTTP too
languages: [javascript, typescript, python, java, kotlin, go, rust, csharp, php, ruby]
severity: medium
cwe: CWE-614
paths: ['*', '!{dev,development,local}.{py,rb}', '!*_{dev,local}.py']
triggers:
  - { tool: cookie-flag, args: { flag: secure }, where: { state: 'off' } }
  - { tool: cookie-flag, args: { flag: secure }, where: { holds: credential } }
  - tool: call
    args:
      to:
        - '{*.session_store,session_set_cookie_params}(secure)'
        - 'ini_set(1) if session.cookie_secure'
        - 'Cookie.SecurePolicy='
    where: { value: '^(?:false|0)$|\.None$' }
    languages: [ruby, php, csharp]
    message: The session cookie lacks the Secure flag, so anyone on the network path can read it
message: The cookie `$cookie` lacks the Secure flag, so anyone on the network path can read it
suggestion: Set the Secure flag. Where development needs plain HTTP, take the flag from a setting.
wrong_if: the site is not served over HTTPS, or a proxy or middleware adds the flag
examples:
  bad:
    - certainty: likely
      language: javascript
      code: |
        res.cookie('session', id, { httpOnly: true });
    - certainty: proved
      language: java
      code: |
        class A { void f() throws Exception { Cookie c = new Cookie("cart", items); c.setSecure(false); response.addCookie(c); } }
    - certainty: likely
      language: python
      code: |
        response.set_cookie('auth_token', token)
    - certainty: likely
      language: go
      code: |
        package a
        func f() { http.SetCookie(w, &http.Cookie{Name: "session", Value: id}) }
    - certainty: proved
      language: csharp
      code: |
        class A { void F() { Response.Cookies.Append("jwt", jwt, new CookieOptions { Secure = false }); } }
    - certainty: likely
      language: php
      code: |
        setcookie('remember', $key, time() + 3600);
    - certainty: proved
      language: ruby
      code: |
        Rails.application.config.session_store :cookie_store, secure: false
  good:
    - { language: javascript, code: "res.cookie('login_method', method);" }
    - language: javascript
      code: |
        res.cookie('theme', theme);
    - language: javascript
      code: |
        res.cookie('session', id, { secure: isProduction });
    - language: javascript
      code: |
        res.cookie('session', id, { ...defaults });
    - language: javascript
      code: |
        res.cookie('session', id, options());
    - language: python
      code: |
        response.set_cookie('session', '', max_age=0)
    - language: python
      code: |
        response.set_cookie('session', key, **flags)
    - language: java
      code: |
        class A { void f() throws Exception { Cookie c = new Cookie("session", id); harden(c); response.addCookie(c); } }
    - language: java
      code: |
        class A { void f() throws Exception { send(ResponseCookie.from("session", id).secure(true).build()); } }
    - language: go
      code: |
        package a
        func f() { c := &http.Cookie{Name: "session", Value: id}; c.Secure = true; http.SetCookie(w, c) }
    - language: php
      code: |
        setcookie('session', $id, 0, '/', '', true, true);
    - language: go
      code: |
        package a
        func f() { request.AddCookie(&http.Cookie{Name: "session", Value: id}) }
