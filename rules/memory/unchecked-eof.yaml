id: memory/unchecked-eof
description: A loop that reads characters notices the end of the file
severity: medium
languages: [c, cpp]
cwe: [CWE-252, CWE-834]
max_per_file: 1
triggers:
  - tool: shape
    args:
      is: '{f?getc}($FILE)'
      all:
        - inside: { kind: assign, target: { kind: index|unary } }
        - loop: { kind: loop }
      not: { function: { text: 'EOF|feof|ferror|-1\b|< ?0|>= ?0' } }
message: '`$0` is stored with no test for EOF, so a file that is cut short is read as bytes of 0xFF for as long as its header asks'
suggestion: Keep the result in an int, and stop when it is EOF.
wrong_if: the file's length has been checked
examples:
  bad:
    - certainty: likely
      code: 'void fill(FILE *in, char *row, int size) { for (int i = 0; i < size; i++) row[i] = (char)getc(in); }'
  good:
    - |
      int fill(FILE *in, char *row, int size) {
        for (int i = 0; i < size; i++) row[i] = (char)getc(in);
        return !feof(in);
      }
