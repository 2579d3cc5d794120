-- Query history. A scope is the digest of a crawl's filters. Days count from 1970 in UTC.

-- How far a stage has read each stream, such as a log file. Only the stream's reader understands the text.
create table history_position (
    source_id bigint not null references source (id),
    scope varchar(64) not null,
    stage varchar(20) not null,
    stream varchar(200) not null,
    content text not null,
    primary key (source_id, scope, stage, stream)
);

-- Availability is that of the last crawl; the window and the counts add up over all crawls.
create table history_state (
    source_id bigint not null references source (id),
    scope varchar(64) not null,
    availability varchar(20) not null,
    reason text,
    window_start bigint,
    window_end bigint,
    understood bigint not null,
    understood_in_part bigint not null,
    not_understood bigint not null,
    checked_at bigint not null,
    change_number bigint not null,
    primary key (source_id, scope)
);

-- Usage. A query is one shape of statement together with the datasets and columns that it touches.
create table usage_query (
    id bigint primary key,
    source_id bigint not null references source (id),
    shape varchar(64) not null,
    footprint varchar(64) not null,
    statement text not null,
    unique (source_id, shape, footprint)
);

create table usage_access (
    query_id bigint not null references usage_query (id),
    dataset_id bigint not null references dataset (id),
    writes boolean not null,
    primary key (query_id, dataset_id, writes)
);
create index usage_access_by_dataset on usage_access (dataset_id);

create table usage_column (
    query_id bigint not null references usage_query (id),
    column_id bigint not null references dataset_column (id),
    primary key (query_id, column_id)
);
create index usage_column_by_column on usage_column (column_id);

create table usage_join (
    query_id bigint not null references usage_query (id),
    left_id bigint not null references dataset_column (id),
    right_id bigint not null references dataset_column (id),
    primary key (query_id, left_id, right_id)
);

-- Several witnesses, such as a log file and the source's own totals, may have seen the same executions.
-- Each keeps what it has seen; counted is the part of that which no other witness accounts for.
create table usage_count (
    query_id bigint not null references usage_query (id),
    witness varchar(100) not null,
    epoch_day integer not null,
    user_name varchar(500) not null,
    dated boolean not null,
    seen bigint not null,
    counted bigint not null,
    last_at bigint not null,
    recorded_at bigint not null,
    primary key (query_id, witness, epoch_day, user_name)
);

-- A dataset without a row here has unknown usage.
create table usage_summary (
    dataset_id bigint primary key references dataset (id),
    -- Whether everybody's statements could be seen, so that no reads means that nobody reads it.
    watched boolean not null,
    popularity bigint not null,
    last_read bigint,
    last_write bigint
);
