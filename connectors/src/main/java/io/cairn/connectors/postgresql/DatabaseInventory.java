package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.CairnException;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetDefinition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one database's schemas and datasets, within a transaction that the caller began. */
final class DatabaseInventory {
    private static final String SCHEMAS = """
            select n.oid, nspname, pg_get_userbyid(nspowner) as owner, description
            from pg_namespace n
            left join pg_description d on d.objoid = n.oid and d.classoid = 'pg_namespace'::regclass
            where %s
            order by nspname
            """.formatted(Relations.IN_USER_SCHEMA);

    private final Queries queries;
    private final String database;
    /** An oid is unique only within its database, and a database made from a template repeats the template's. */
    private final String idPrefix;

    private final Listing listing;

    DatabaseInventory(Queries queries, ContainerDefinition database, Listing listing) {
        this.queries = queries;
        this.database = database.name();
        this.idPrefix = database.nativeId() + ".";
        this.listing = listing;
    }

    void read() throws SQLException {
        List<ContainerDefinition> schemas = listing.containers(List.of(database), queries.list(SCHEMAS, this::schema));
        Relations relations = Relations.read(queries, database);
        List<Relation> wanted = new ArrayList<>();
        for (ContainerDefinition schema : schemas) {
            for (Relation relation : relations.inSchema(schema.name())) {
                if (listing.admits(relation.path())) {
                    wanted.add(relation);
                }
            }
        }
        readDatasets(relations, wanted);
        schemas.forEach(schema -> listing.sink().datasetsListed(List.of(database, schema.name())));
    }

    private ContainerDefinition schema(ResultSet row) throws SQLException {
        return new ContainerDefinition(
                ContainerKind.SCHEMA,
                row.getString("nspname"),
                idPrefix + row.getString("oid"),
                row.getString("description"),
                row.getString("owner"));
    }

    private void readDatasets(Relations relations, List<Relation> wanted) throws SQLException {
        Keys keys = Keys.read(queries, relations);
        Expressions expressions = Expressions.read(queries, wanted);
        try (Columns columns = Columns.open(queries, wanted, expressions)) {
            for (Relation relation : wanted) {
                DatasetDefinition.Builder dataset = DatasetDefinition.builder(relation.path(), relation.datasetKind())
                        .nativeId(idPrefix + relation.oid())
                        .owner(relation.owner());
                columns.addNext(relation, dataset);
                keys.addTo(relation, dataset);
                expressions.addTo(relation, dataset);
                relations.addPartitionsAndSize(relation, dataset);
                report(dataset.build(), expressions.failure(relation));
            }
        }
    }

    private void report(DatasetDefinition dataset, @Nullable CairnException failure) {
        if (failure != null) {
            listing.sink().failed(dataset.path(), failure);
        } else if (Columns.hasDroppedType(dataset)) {
            listing.sink().failed(dataset.path(), Failures.changedMeanwhile("a column's type is gone"));
        } else {
            listing.sink().dataset(dataset);
        }
    }
}
