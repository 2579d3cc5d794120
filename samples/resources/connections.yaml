# The password is not in git. After applying, run: cairn secret set library-login password
name: library-login
version: v2alpha
type: secret
secret:
  type: key-value
  data:
    username: cairn
---
name: library
version: v2alpha
type: depot
description: The lending desk's database.
spec:
  type: postgresql
  spec: {host: localhost, port: 5432, database: books}
  secrets:
    - {id: library-login, purpose: scan}
---
name: archive
version: v2alpha
type: depot
description: A local lakehouse. Whatever is tagged as sensitive arrives masked.
spec:
  type: lakehouse
  spec: {catalog: file, warehouse: /srv/archive}
  sensitive: mask
