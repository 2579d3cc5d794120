name: loans-to-archive
version: v1alpha
type: nilus
spec:
  type: batch
  compute: nightly
  resources:
    limits: {cpu: 2, memory: 1Gi}
  use:
    volumes:
      - {id: scratch, directory: /scratch}
    projection:
      secrets:
        - {id: library-login, contextAlias: login}
      projections:
        envVars:
          - {key: PASSWORD, template: "{{ secrets['login'].password | base64_decode }}"}
          - {key: DATAOS_WORK_DIR, template: /scratch}
  source:
    address: postgresql://cairn:{PASSWORD}@localhost/books
    options:
      source_table: desk.loans
      primary_key: loan_no
      incremental_key: updated_at
      lookback: 10m
      mask: {card_number: partial:2}
  sink:
    address: dataos://archive?purpose=rw
    options:
      dest_table: history.loans
      incremental_strategy: merge
---
name: Loans, each weekday at six
type: schedule
spec:
  pipeline: loans-to-archive
  cron: 0 0 6 ? * MON-FRI
  timezone: Europe/Lisbon
  notificationEmails: data@example.org
