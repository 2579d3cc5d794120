-- What people decided about an inferred tag. No crawl touches this table. A confirmed tag is in person_tag as well.
create table tag_decision (
    asset_id bigint not null,
    name varchar(500) not null,
    decision varchar(20) not null,
    primary key (asset_id, name)
);

-- The tags outside pii.* that users have declared as kinds of sensitive data.
create table sensitive_kind (
    name varchar(500) primary key
);

-- What the classifier found.
create table verdict (
    column_id bigint not null references dataset_column (id),
    name varchar(500) not null,
    confidence double precision not null,
    evidence text not null,
    -- False if the column's values could not be read, so that its name decided.
    sampled boolean not null,
    -- False if a person rejected it, or if it only repeats the verdicts on a view's inputs.
    standing boolean not null,
    primary key (column_id, name)
);

-- A sensitive tag that reached a column from the previous one, on the shortest path from a column that has it itself.
create table propagated_tag (
    column_id bigint not null references dataset_column (id),
    name varchar(500) not null,
    previous_id bigint not null,
    root_id bigint not null,
    primary key (column_id, name)
);

create table dataset_profile (
    id bigint primary key,
    dataset_id bigint not null references dataset (id),
    profiled_at bigint not null,
    row_count bigint not null,
    row_count_exact boolean not null,
    estimated boolean not null,
    sampled_rows bigint
);
create index dataset_profile_by_dataset on dataset_profile (dataset_id, id);

create table column_profile (
    profile_id bigint not null references dataset_profile (id),
    column_id bigint not null references dataset_column (id),
    null_count bigint,
    distinct_count bigint,
    withheld varchar(20),
    problem text,
    primary key (profile_id, column_id)
);
create index column_profile_by_column on column_profile (column_id);

-- The only table that holds values read from a source: a line of JSON for each column that may keep them.
create table profile_figures (
    profile_id bigint primary key references dataset_profile (id),
    figures text not null
);

-- One row for each dataset that has had its turn to be profiled.
create table profile_state (
    dataset_id bigint primary key references dataset (id),
    visited_at bigint not null,
    profile_id bigint,
    -- The source's token for the rows that were last classified and profiled in full, and the rules that were used.
    marker varchar(200),
    basis varchar(200)
);
