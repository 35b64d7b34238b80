id: correctness/missing-translation
description: A translation key is not in the catalogue
severity: medium
languages: [javascript, typescript, php, ruby, python, java, kotlin]
triggers:
  - tool: missing-translation
message: The key `$key` is not in $catalogue, so users see the key in place of a text
suggestion: $advice
wrong_if: The texts are loaded from somewhere else.
examples:
  bad:
    - certainty: likely
      files:
        locales/en.json: '{ "cart": { "title": "Cart" } }'
      code: export const label = t('cart.empty');
    - language: php
      certainty: likely
      files:
        lang/en/auth.php: <?php return ['failed' => 'No such user'];
      code: echo trans('auth.locked');
  good:
    - path: src/cart/view.js
      files:
        src/i18n/en.json: '{ "cart": { "title": "Cart" } }'
        src/cart/i18n.en.json: '{ "cart": { "total": "Total" } }'
      code: "export const label = t('cart.total');"
    - path: src/menu.js
      files:
        locales/en.json: '{ "menu": { "open_title": "Open" } }'
      code: "export const label = t('menu.open', { context: 'title' });"
    - files:
        locales/en/shop.json: '{ "cart": { "title": "Cart", "items_one": "An item" } }'
      code: |
        export const labels = [t('shop:cart.title'), t('title'), t('cart.items', { count }), t('cart.empty', 'Empty')];
    - files:
        locales/en.json: '{ "cart": { "title": "Cart" } }'
      code: export const label = t('plugin.name');
