package io.cairn.ingest;

import java.util.Set;

class IcebergContractTest extends LoadContract {

    @Override
    protected String newAddress() {
        return "iceberg+file://" + folder.resolve("lake");
    }

    @Override
    protected String destination(String table) {
        return "sea.north." + table;
    }

    @Override
    protected Set<Ability> lacks() {
        return Set.of(Ability.QUERY);
    }
}
