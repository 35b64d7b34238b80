id: security/weak-cipher
description: Data is encrypted with a broken cipher or mode
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
severity: high
cwe: CWE-327
in: code
triggers:
  - tool: call
    args:
      to:
        - '{createCipheriv,Cipher.getInstance,OpenSSL.Cipher.new,EVP_get_cipherbyname,SymmetricAlgorithm.Create}(0)'
        - 'openssl_encrypt(1)'
    where: { value: '(?i)^(?:(?:des|3des|desede|tripledes|des3|rc[24]|arcfour|bf|blowfish)\b|aes[\w-]{0,8}[/-]ecb)' }
  - tool: call
    args:
      to:
        - 'Cipher.getInstance(0)'
    where: { value: '(?i)^AES$' }
    languages: [java, kotlin]
    message: Plain "AES" means ECB mode, in which equal blocks of data give equal blocks of output
  - tool: call
    args:
      to:
        - 'crypto.createCipher()'
    languages: [javascript, typescript]
    message: createCipher uses no salt and the same IV every time
  - tool: call
    args:
      to:
        - 'AES.new(1|mode)'
        - '{,*.}Mode='
        - 'Mode:'
        - 'mode:'
    where: { value: '(?:\.MODE_|CipherMode\.|\.mode\.)ECB$' }
    languages: [python, csharp, javascript, typescript]
  - tool: call
    args:
      to:
        - '{DES,DES3,ARC2,ARC4,Blowfish,Des,TdesEde3,Rc4}.new()'
        - '{algorithms.TripleDES,algorithms.ARC4,algorithms.Blowfish,modes.ECB}()'
        - '{des,rc4}.New{,TripleDES}Cipher()'
        - '{DES,TripleDES,RC2,RC4}{CryptoServiceProvider,.Create,.encrypt}()'
        - 'EVP_{des_*,rc2*,rc4,bf_*,aes_*_ecb}()'
    message: $call does not keep data secret
message: $value does not keep data secret
suggestion: Use AES-GCM or ChaCha20-Poly1305, with a new random nonce for each message.
wrong_if: a file format or protocol that you do not control demands it
examples:
  bad:
    - certainty: proved
      code: crypto.createCipheriv('aes-128-ecb', key, null);
    - { certainty: proved, language: python, code: 'cipher = AES.new(key, AES.MODE_ECB)' }
    - { certainty: proved, language: java, code: 'class A { Cipher c = Cipher.getInstance("DES/CBC/PKCS5Padding"); }' }
    - { certainty: proved, language: kotlin, code: 'val c = Cipher.getInstance("AES")' }
    - { certainty: proved, language: go, code: 'func f() { c, err := rc4.NewCipher(key) }' }
    - { certainty: proved, language: csharp, code: 'class A { void F() { aes.Mode = CipherMode.ECB; } }' }
    - { certainty: proved, language: php, code: "openssl_encrypt($data, 'des-ede3', $key);" }
    - { certainty: proved, language: ruby, code: "OpenSSL::Cipher.new('rc4')" }
    - { certainty: proved, language: c, code: 'void f() { EVP_EncryptInit(c, EVP_des_cbc(), k, iv); }' }
    - certainty: proved
      language: javascript
      files: { settings.js: "export const CIPHER = 'des-ede3-cbc';" }
      code: |
        import { createCipheriv as make } from 'node:crypto';
        import { CIPHER } from './settings.js';
        make(CIPHER, key, iv);
    - certainty: proved
      language: java
      files: { application.properties: 'cipher = DES/CBC/PKCS5Padding' }
      code: |
        class A { void f() throws Exception { Cipher.getInstance(settings.getProperty("cipher", "AES/GCM/NoPadding")); } }
    - certainty: proved
      language: java
      code: |
        class A { @Value("${cipher:RC4}") String name; Object f() { return Cipher.getInstance(name); } }
  good:
    - crypto.createCipheriv('aes-256-gcm', key, nonce);
    - { language: java, code: 'class A { Cipher c = Cipher.getInstance("RSA/ECB/OAEPPadding"); }' }
    - language: java
      files: { application.properties: 'cipher=AES/GCM/NoPadding' }
      code: |
        class A { void f() throws Exception { Cipher.getInstance(settings.getProperty("cipher", "DES")); } }
    - language: java
      code: |
        class A { void f() throws Exception { KeyGenerator.getInstance("AES"); } }
