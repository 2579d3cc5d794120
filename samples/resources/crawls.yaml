# Two pipelines over one depot fill one source, named library.
name: library-shallow
version: v1alpha
type: nilus
spec:
  type: metadata
  mode: shallow
  compute: local
  schedule:
    crons: ["*/15 * * * *"]
  notify:
    owners: true
  source:
    address: dataos://library
    options:
      schema_filter: {excludes: ["tmp_"]}
---
name: library-deep
version: v1alpha
type: nilus
spec:
  type: metadata
  mode: deep
  compute: nightly
  timeout: 2h
  schedule:
    crons: ["30 2 * * *"]
    timezone: Europe/Lisbon
  notify:
    emails: [data@example.org]
  source:
    address: dataos://library
    options:
      profile: {sample_rows: 50000}
