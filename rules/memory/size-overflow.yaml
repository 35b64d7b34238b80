id: memory/size-overflow
description: The size of an allocation or a copy can wrap around
severity: medium
languages: [c, cpp]
cwe: [CWE-190, CWE-680]
triggers:
  - tool: size-overflow
message: '`$size` can overflow, and `$call` then works with the wrong size'
suggestion: Check the factors against `SIZE_MAX` and multiply them as `size_t`, or use `calloc`.
wrong_if: the factors are limited before they get here.
examples:
  bad:
    - language: c
      certainty: likely
      code: |
        void *pixels(int width, int height) {
          return malloc(width * height * 4);
        }
  good:
    - language: c
      code: |
        void *pixels(int width, int height) {
          if (width > 4096 || height > 4096) return NULL;
          return malloc(width * height * 4);
        }
