package io.cairn.pipelines;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The base of tests that run on SQLite and again on PostgreSQL. */
@ParameterizedClass(name = "on PostgreSQL: {0}")
@ValueSource(booleans = {false, true})
abstract class BothStores extends Store {
    @Parameter
    boolean onPostgres;

    @Override
    boolean onPostgres() {
        return onPostgres;
    }
}
