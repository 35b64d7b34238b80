id: correctness/broken-import
description: An import names a file or a name that does not exist
severity: high
languages: [javascript, typescript, python]
triggers:
  - tool: broken-import
message: $fault, so this import fails
suggestion: $advice
wrong_if: The build generates it.
examples:
  bad:
    - certainty: likely
      files:
        Header.js: export default 1;
      code: import Header from './header';
    - certainty: likely
      files:
        dates.js: export const formatDay = 1;
      code: import { formatDate } from './dates';
    - certainty: likely
      files:
        dates.js: 'module.exports = { formatDay() {} };'
      code: const { parse } = require('./dates');
    - language: python
      certainty: likely
      path: shop/views.py
      files:
        shop/models.py: 'class Order: pass'
      code: from .models import Invoice
  good:
    - import { db } from './db';
    - files:
        dates.js: exports.format = 1;
      code: import dates from './dates';
    - files:
        .gitignore: config.local.js
      code: import config from './config.local';
    - files:
        index.js: export * from 'date-fns';
      code: import { format } from './index';
    - code: |
        try { require('./optional'); } catch {}
    - language: python
      path: shop/views.py
      files:
        shop/__init__.py: ''
        shop/models.py: ''
        shop/speed.pyx: ''
      code: from . import models, speed
