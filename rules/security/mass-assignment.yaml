id: security/mass-assignment
description: A request sets only the fields of a record that are meant for it
severity: medium
languages: [ruby, php, javascript, typescript]
cwe: [CWE-915]
max_per_file: 2
triggers:
  - tool: shape
    languages: [ruby]
    args:
      is: $_.{new|create!?|update!?|update_attributes!?|assign_attributes}($FIELDS)
      $FIELDS: { text: '^params\b[^,]*\.(?:permit!|to_unsafe_h\w*)$' }
  - tool: shape
    languages: [php]
    args:
      is: $_.{forceFill|forceCreate}($FIELDS)
      $FIELDS: { text: '^(?:\$request|request\(\))->(?:all|input|post)\(\)$' }
  # A schema that middleware applies is out of sight, so only accounts count, and only in a file that names none.
  - tool: shape
    languages: [javascript, typescript]
    args:
      is:
        - '{User|Account}.{create}($FIELDS)'
        - '{User|Account}.{findByIdAndUpdate|findOneAndUpdate|updateOne}($_, $FIELDS, ...)'
        - '{User|Account}.update($FIELDS, ...)'
      $FIELDS: { text: '^req(?:uest)?\.body$' }
      not: { source: '(?i)validat|schema|celebrate|admin|\bfields:' }
message: All of `$FIELDS` is stored, so a client can set any field of the record, such as its role or its owner
suggestion: Name the fields that a client may set, and store only those.
wrong_if: only trusted users reach this code, or other fields are taken out before it
examples:
  bad:
    - { certainty: likely, language: ruby, code: 'current_user.update(params.require(:user).permit!)' }
    - { certainty: likely, language: php, code: '<?php $note->forceFill($request->all());' }
    - {
        certainty: likely,
        language: javascript,
        code: "app.put('/me', (req, res) => User.findByIdAndUpdate(req.user.id, req.body));",
      }
  good:
    - { language: ruby, code: 'current_user.update(params.require(:user).permit(:name))' }
    - { language: php, code: '<?php $note->fill($request->all());' }
    - {
        language: javascript,
        code: "app.put('/me', (req) => User.findByIdAndUpdate(req.user.id, { name: req.body.name }));",
      }
