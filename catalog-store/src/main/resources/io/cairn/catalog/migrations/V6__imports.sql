-- What other tools report.

-- An OpenLineage event, cut down to what bears on lineage. The job and the digest are fingerprints.
create table job_event (
    job varchar(64) not null,
    run_key varchar(200) not null,
    digest varchar(64) not null,
    state varchar(20) not null,
    happened_at bigint not null,
    content text not null,
    primary key (job, run_key, digest)
);

-- What a project, such as a dbt one, says of an asset. It ranks below a person and above the source.
create table imported_curation (
    asset_id bigint primary key,
    project varchar(64) not null,
    dataset_id bigint not null references dataset (id),
    description text,
    owners text not null
);

create index imported_curation_by_project on imported_curation (project);

create table imported_test (
    project varchar(64) not null,
    dataset_id bigint not null references dataset (id),
    name text not null,
    column_name text,
    outcome varchar(20)
);

create index imported_test_by_dataset on imported_test (dataset_id);
