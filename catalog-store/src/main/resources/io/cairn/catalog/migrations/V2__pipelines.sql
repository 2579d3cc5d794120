-- A secret, compute, volume, depot or schedule. The document is JSON, and holds no secret.
create table resource (
  kind varchar(20) not null,
  name varchar(500) not null,
  document text not null,
  -- The file that it was last applied from.
  origin text,
  -- Whether it was saved through the API, and so may reach only the allowed folders.
  confined boolean not null,
  updated_at bigint not null,
  primary key (kind, name)
);

create table pipeline (
  id bigint primary key,
  name varchar(500) not null unique,
  source_id bigint references source (id),
  version integer not null,
  origin text,
  deleted_at bigint
);

-- The specification is JSON, and holds no secret.
create table pipeline_version (
  pipeline_id bigint not null references pipeline (id),
  version integer not null,
  specification text not null,
  confined boolean not null,
  created_by text not null,
  created_at bigint not null,
  primary key (pipeline_id, version)
);

create table schedule (
  id bigint primary key,
  name varchar(500) not null,
  is_inline boolean not null,
  pipeline_id bigint not null references pipeline (id),
  crons text not null,
  time_zone varchar(100) not null,
  end_on bigint,
  concurrency varchar(20) not null,
  emails text not null,
  paused boolean not null,
  -- No firing up to this instant is still owed.
  fired_through bigint not null,
  change_number bigint not null,
  unique (name, is_inline)
);
create index schedule_by_change on schedule (change_number);

-- The ciphertext is AES-256-GCM, in Base64, with its nonce in front.
create table secret_value (
    secret_name varchar(500) not null,
    entry_name varchar(500) not null,
    ciphertext text not null,
    primary key (secret_name, entry_name)
);

create table run (
    id bigint primary key,
    pipeline_id bigint not null references pipeline (id),
    pipeline_version integer not null,
    status varchar(20) not null,
    triggered_by varchar(20) not null,
  started_by text not null,
  run_as text,
  forced boolean not null,
  full_refresh boolean not null,
  interval_start text,
  interval_end text,
  schedule_id bigint,
  due_at bigint,
  retry_of bigint,
  may_overlap boolean not null,
  attempt integer not null,
  cancelled_by text,
  -- The run that must succeed before this one starts.
  after_run bigint,
  -- A digest of the target that it alone may write while it runs.
  lease varchar(64),
  stage varchar(50),
  activity text,
  -- Whether its end has yet to be turned into notifications.
  to_announce boolean not null,
    queued_at bigint not null,
    started_at bigint,
    finished_at bigint,
    -- The process that runs it, and when that process last showed life.
    worker text,
    heartbeat_at bigint,
    error_code varchar(50),
    error text
);
create index run_by_pipeline on run (pipeline_id, id);
create index run_by_status on run (status);
create index run_to_announce on run (to_announce);

create table run_log (
  run_id bigint not null references run (id) on delete cascade,
  ordinal integer not null,
  logged_at bigint not null,
  severity varchar(20) not null,
  message text not null,
  primary key (run_id, ordinal)
);

create table run_stage (
    run_id bigint not null references run (id) on delete cascade,
    ordinal integer not null,
    name varchar(50) not null,
    status varchar(20) not null,
    millis bigint not null,
    error text,
    primary key (run_id, ordinal)
);

create table run_count (
    run_id bigint not null references run (id) on delete cascade,
    stage integer not null,
    ordinal integer not null,
    name varchar(50) not null,
    amount bigint not null,
    primary key (run_id, stage, ordinal)
);

-- What a stage left out or could not do, one row for each reason, with the first few subjects.
create table run_note (
    run_id bigint not null references run (id) on delete cascade,
    stage integer not null,
    ordinal integer not null,
    kind varchar(20) not null,
    reason text not null,
    amount bigint not null,
    examples text not null,
    primary key (run_id, stage, ordinal)
);

create table load_receipt (
  run_id bigint primary key references run (id) on delete cascade,
  content text not null,
  -- The bounds are values of that column, and are purged when it becomes sensitive.
  cursor_column_id bigint,
  cursor_from text,
  cursor_to text
);
create index load_receipt_by_cursor on load_receipt (cursor_column_id);

create table load_dataset (
  pipeline_id bigint not null references pipeline (id),
  dataset_id bigint not null references dataset (id),
  is_output boolean not null,
  primary key (pipeline_id, is_output, dataset_id)
);
create index load_dataset_by_dataset on load_dataset (dataset_id);

-- Mail and webhooks that have yet to be delivered. The recipient is a secret named after the id.
create table notification (
  id bigint primary key,
  run_id bigint not null,
  channel varchar(20) not null,
  subject text not null,
  body text not null,
  attempts integer not null,
  due_at bigint not null
);

-- The password is PBKDF2 with its parameters; a user who signs in through OIDC has none.
create table account (
  name varchar(200) primary key,
  role varchar(20) not null,
  password_hash text,
  email text,
  time_zone varchar(100) not null,
  -- Changes with the password, which ends the sessions that began before.
  stamp bigint not null,
  created_at bigint not null
);

create table api_token (
  name varchar(200) primary key,
  digest varchar(64) not null unique,
  role varchar(20) not null,
  account_name varchar(200),
  created_at bigint not null,
  expires_at bigint,
  last_used_at bigint
);

-- The sources whose profile values viewers may not see.
create table hidden_values (
  source_id bigint primary key references source (id)
);

create table audit_entry (
  id bigint primary key,
  made_at bigint not null,
  actor text not null,
  verb varchar(50) not null,
  subject text not null,
  detail text not null
);
