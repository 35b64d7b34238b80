id: security/terraform-public-data
description: A bucket or database is open to the public
languages: [terraform]
severity: high
cwe: CWE-732
in: code
triggers:
  - pattern: '\b(acl *= *"public-read(?:-write)?"|publicly_accessible *= *true)'
  - pattern: '\b(members? *= *\[? *"all(?:Authenticated)?Users")'
message: $1 opens this resource to anyone
suggestion: Keep it private, and grant access to named principals.
wrong_if: everything in it is meant to be public
examples:
  bad: [{ certainty: proved, code: 'acl = "public-read"' }, { certainty: proved, code: 'publicly_accessible = true' }]
  good: ['acl = "private"', '# publicly_accessible = true']
