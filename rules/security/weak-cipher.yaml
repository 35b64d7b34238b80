id: security/weak-cipher
description: Data is encrypted with a broken cipher or mode
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: high
cwe: CWE-327
in: code
triggers:
  - pattern: '(?i)\b(?:createCipher(?:iv)?|Cipher\.new|Cipher\.getInstance)\( ?["''`]((?:des|3des|desede|rc[24]|arcfour|bf|blowfish)\b[\w/-]{0,30}|aes[\w-]{0,8}[/-]ecb[\w/]{0,20})["''`]'
  - pattern: '(?i)\bopenssl_encrypt\([^,]{1,80}, ?["'']((?:des|rc[24]|bf)\b[\w-]{0,20}|aes-\d{3}-ecb)["'']'
  - pattern: '\bCipher\.getInstance\("(AES)"'
    message: Plain "AES" means ECB mode, in which equal blocks of data give equal blocks of output
  - pattern: '\bcrypto\.(createCipher)\('
    message: createCipher uses no salt and the same IV every time
  - pattern: '\b(DES3?|ARC[24]|Blowfish)\.new\('
  - pattern: '\b(?:algorithms|modes)\.(TripleDES|ARC4|Blowfish|ECB)\('
  - pattern: '[,=:] ?(?:AES\.MODE_|CipherMode\.|CryptoJS\.mode\.)(ECB)\b'
  - pattern: '\b(des|rc4)\.New(?:TripleDES)?Cipher\('
  - pattern: '\b(DES|TripleDES|RC2)(?:CryptoServiceProvider\(|\.Create\(|\.encrypt\()'
  - pattern: '\bEVP_(des_\w{3,12}|rc[24]|aes_\d{3}_ecb)\(\)'
  - { pattern: '\b(Des|TdesEde3|Rc4)::new', languages: [rust] }
message: $1 does not keep data secret
suggestion: Use AES-GCM or ChaCha20-Poly1305, with a new random nonce for each message.
wrong_if: a file format or protocol that you do not control demands it
examples:
  bad:
    - crypto.createCipheriv('aes-128-ecb', key, null);
    - { language: python, code: 'cipher = AES.new(key, AES.MODE_ECB)' }
    - { language: java, code: 'class A { Cipher c = Cipher.getInstance("DES/CBC/PKCS5Padding"); }' }
    - { language: kotlin, code: 'val c = Cipher.getInstance("AES")' }
    - { language: go, code: 'func f() { c, err := rc4.NewCipher(key) }' }
    - { language: csharp, code: 'class A { void F() { aes.Mode = CipherMode.ECB; } }' }
    - { language: php, code: "openssl_encrypt($data, 'des-ede3', $key);" }
    - { language: ruby, code: "OpenSSL::Cipher.new('rc4')" }
    - { language: c, code: 'void f() { EVP_EncryptInit(c, EVP_des_cbc(), k, iv); }' }
  good:
    - crypto.createCipheriv('aes-256-gcm', key, nonce);
    - { language: java, code: 'class A { Cipher c = Cipher.getInstance("RSA/ECB/OAEPPadding"); }' }
