-- What people wrote. No crawl touches these tables.

create table glossary_term (
    id bigint primary key,
    name varchar(500) not null,
    folded_name varchar(1000) not null unique,
    definition text not null,
    version bigint not null,
    edited_at bigint not null
);

create table term_link (
    term_id bigint not null references glossary_term (id),
    asset_id bigint not null,
    primary key (term_id, asset_id)
);
create index term_link_by_asset on term_link (asset_id);

-- Two datasets, or two columns, whose link a person removed. Producers still store it, and readers pass over it.
create table removed_edge (
    upstream_id bigint not null,
    downstream_id bigint not null,
    primary key (upstream_id, downstream_id)
);
