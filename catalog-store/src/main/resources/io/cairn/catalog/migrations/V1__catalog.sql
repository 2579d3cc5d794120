-- One text for SQLite and PostgreSQL. Instants are milliseconds since 1970 UTC. A list of names is
-- stored in the text form of a qualified name. Containers, datasets and columns share one series of
-- ids, so a column called asset_id may point at any of them.

-- One row. Every write locks it first, so changes commit in the order of their numbers.
create table catalog_state (
    store_id varchar(36),
    change_number bigint not null,
    last_id bigint not null,
    last_run_id bigint not null
);
insert into catalog_state (change_number, last_id, last_run_id) values (0, 0, 0);

-- What the sources say.

-- A source, database or schema. A listing is the change number at which a crawl began.
create table container (
    id bigint primary key,
    source_id bigint not null,
    parent_id bigint references container (id),
    kind varchar(20) not null,
    name varchar(2000) not null,
    fqn varchar(4000) not null unique,
    native_id varchar(200),
    comment text,
    owner text,
    placeholder boolean not null,
    last_listing bigint not null,
    retired_at bigint
);
create index container_by_parent on container (parent_id, name);
create index container_by_source on container (source_id);

create table source (
    id bigint primary key references container (id),
    engine varchar(50) not null,
    name_case varchar(20) not null,
    server_id varchar(200),
    -- The last change that could alter what a name in SQL refers to.
    structure_change bigint not null
);

-- An empty database name stands for the whole server or file.
create table source_address (
    server varchar(2000) not null,
    database_name varchar(500) not null,
    source_id bigint not null references source (id),
    primary key (server, database_name)
);

create table dataset (
    id bigint primary key,
    source_id bigint not null references source (id),
    container_id bigint not null references container (id),
    name varchar(2000) not null,
    kind varchar(20) not null,
    native_id varchar(200),
    comment text,
    owner text,
    view_sql text,
    estimated_rows bigint,
    estimated_bytes bigint,
    fingerprint varchar(64) not null,
    schema_version integer not null,
    -- The listing that last wrote this row; an older one may neither overwrite nor retire it.
    listing bigint not null,
    -- The last change to the dataset, its columns or their curation. The search index follows it.
    change_number bigint not null,
    first_seen bigint not null,
    changed_at bigint not null,
    retired_at bigint,
    unique (container_id, name)
);
create index dataset_by_change on dataset (change_number);
create index dataset_by_source on dataset (source_id);

-- A nested field is a row of its own, whose path has several parts.
create table dataset_column (
    id bigint primary key,
    dataset_id bigint not null references dataset (id),
    path text not null,
    ordinal integer not null,
    native_type text not null,
    logical_type text not null,
    nullable boolean not null,
    default_value text,
    comment text,
    native_id varchar(200),
    retired_at bigint
);
create index dataset_column_by_dataset on dataset_column (dataset_id);

create table dataset_key (
    dataset_id bigint not null references dataset (id),
    ordinal integer not null,
    kind varchar(20) not null,
    name text,
    column_names text not null,
    referenced_path text not null,
    referenced_columns text not null,
    primary key (dataset_id, ordinal)
);

create table dataset_property (
    dataset_id bigint not null references dataset (id),
    name text not null,
    content text not null
);
create index dataset_property_by_dataset on dataset_property (dataset_id);

create table dataset_partition (
    dataset_id bigint not null references dataset (id),
    path text not null
);
create index dataset_partition_by_dataset on dataset_partition (dataset_id);

-- The holder is the tagged container or dataset, or the dataset of the tagged column. It is negated for an imported tag.
create table source_tag (
    asset_id bigint not null,
    name varchar(500) not null,
    holder_id bigint not null,
    primary key (asset_id, name, holder_id)
);
create index source_tag_by_holder on source_tag (holder_id);

create table schema_version (
    dataset_id bigint not null references dataset (id),
    version integer not null,
    created_at bigint not null,
    primary key (dataset_id, version)
);

-- The columns of superseded schema versions. Those of the current one are in dataset_column.
create table past_column (
    dataset_id bigint not null references dataset (id),
    version integer not null,
    ordinal integer not null,
    column_id bigint not null,
    path text not null,
    native_type text not null,
    nullable boolean not null,
    primary key (dataset_id, version, ordinal)
);

-- A name that an asset once had under a parent. The parent of a source is 0.
create table former_name (
    parent_id bigint not null,
    name text not null,
    asset_id bigint not null,
    change_number bigint not null
);
create index former_name_by_parent on former_name (parent_id);

-- The logins that have seen a container or dataset, and so may retire it.
create table sighting (
    asset_id bigint not null,
    login varchar(500) not null,
    primary key (asset_id, login)
);

-- What people wrote. No crawl touches these tables.

create table curation (
    asset_id bigint primary key,
    description text,
    version bigint not null,
    edited_at bigint not null
);

create table person_tag (
    asset_id bigint not null,
    name varchar(500) not null,
    primary key (asset_id, name)
);

create table person_owner (
    asset_id bigint not null,
    name varchar(500) not null,
    primary key (asset_id, name)
);

-- What Cairn inferred: lineage. Each producer, such as a view, has one evidence row and replaces its own edges.

create table evidence (
    id bigint primary key,
    source_id bigint not null references source (id),
    origin varchar(20) not null,
    producer varchar(200) not null,
    statement text,
    understanding varchar(20) not null,
    problem text,
    fingerprint varchar(64) not null,
    -- What the edges were worked out from; while it stays the same, they need not be worked out again.
    basis varchar(200) not null,
    run_id bigint,
    first_seen bigint not null,
    last_seen bigint not null,
    unique (source_id, origin, producer)
);

create table dataset_edge (
    evidence_id bigint not null references evidence (id),
    upstream_id bigint not null references dataset (id),
    downstream_id bigint not null references dataset (id),
    first_seen bigint not null,
    primary key (evidence_id, upstream_id, downstream_id)
);
create index dataset_edge_by_upstream on dataset_edge (upstream_id);
create index dataset_edge_by_downstream on dataset_edge (downstream_id);

create table column_edge (
    evidence_id bigint not null references evidence (id),
    upstream_id bigint not null references dataset_column (id),
    downstream_id bigint not null references dataset_column (id),
    role varchar(20) not null,
    expression text,
    -- False if the upstream values are only counted, compared or masked on the way.
    carries_values boolean not null,
    primary key (evidence_id, upstream_id, downstream_id)
);
create index column_edge_by_upstream on column_edge (upstream_id);
create index column_edge_by_downstream on column_edge (downstream_id);

-- A column that only chooses or arranges the rows of a dataset.
create table indirect_edge (
    evidence_id bigint not null references evidence (id),
    upstream_id bigint not null references dataset_column (id),
    downstream_id bigint not null references dataset (id),
    clause varchar(20) not null,
    primary key (evidence_id, upstream_id, downstream_id, clause)
);
create index indirect_edge_by_upstream on indirect_edge (upstream_id);
create index indirect_edge_by_downstream on indirect_edge (downstream_id);
