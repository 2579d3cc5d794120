create table pipeline (
    id bigint primary key,
    name varchar(500) not null unique,
    source_id bigint not null references source (id),
    version integer not null
);

-- The specification is JSON, and holds no secret.
create table pipeline_version (
    pipeline_id bigint not null references pipeline (id),
    version integer not null,
    specification text not null,
    created_at bigint not null,
    primary key (pipeline_id, version)
);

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
    started_by varchar(20) not null,
    forced boolean not null,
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

create table run_stage (
    run_id bigint not null references run (id),
    ordinal integer not null,
    name varchar(50) not null,
    status varchar(20) not null,
    millis bigint not null,
    error text,
    primary key (run_id, ordinal)
);

create table run_count (
    run_id bigint not null references run (id),
    stage integer not null,
    ordinal integer not null,
    name varchar(50) not null,
    amount bigint not null,
    primary key (run_id, stage, ordinal)
);

-- What a stage left out or could not do, one row for each reason, with the first few subjects.
create table run_note (
    run_id bigint not null references run (id),
    stage integer not null,
    ordinal integer not null,
    kind varchar(20) not null,
    reason text not null,
    amount bigint not null,
    examples text not null,
    primary key (run_id, stage, ordinal)
);
