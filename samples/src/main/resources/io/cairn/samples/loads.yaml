name: lake
version: v2alpha
type: depot
description: A local Iceberg lakehouse. Whatever is tagged as sensitive arrives masked.
spec:
  type: lakehouse
  spec: {catalog: file, warehouse: '$LAKE'}
  sensitive: mask
---
name: customers-to-lake
version: v1alpha
type: nilus
description: Merges new customers into the lakehouse, with their personal data masked.
spec:
  type: batch
  compute: local
  schedule:
    crons: ["0 * * * *"]
  source:
    address: '$WAREHOUSE'
    options:
      source_table: raw.customers
      primary_key: customer_id
      incremental_key: created_at
      mask: {first_name: first_letter, last_name: first_letter, email: email, phone: phone, birth_date: year_only}
  sink:
    address: dataos://lake?purpose=rw
    options:
      dest_table: shared.customers
      incremental_strategy: merge
