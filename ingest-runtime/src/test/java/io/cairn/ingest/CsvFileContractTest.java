package io.cairn.ingest;

import java.util.Set;

class CsvFileContractTest extends LoadContract {

    @Override
    protected String newAddress() {
        return "file://" + folder.resolve("files");
    }

    @Override
    protected String destination(String table) {
        return table + ".csv.gz";
    }

    @Override
    protected Set<Ability> lacks() {
        return Set.of(Ability.QUERY);
    }
}
