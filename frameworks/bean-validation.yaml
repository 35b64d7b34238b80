languages: [java, kotlin]
imports: [javax.validation, jakarta.validation]
validator:
  number: [Digits]
  pattern: [Pattern]
examples:
  bad:
    - sink: path
      code: 'import jakarta.validation.constraints.*; class A { void f(@RequestParam @Pattern(regexp = ".+") String a) { new FileReader(a); } }'
  good:
    - 'import jakarta.validation.constraints.*; class A { void f(@RequestParam @Pattern(regexp = "[a-z]+") String a) { new FileReader(a); } }'
