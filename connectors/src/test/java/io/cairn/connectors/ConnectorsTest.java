package io.cairn.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.core.Address;
import io.cairn.core.CairnException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorsTest {
    private final Connectors connectors = Connectors.builtIn();

    @ParameterizedTest
    @CsvSource({
        "postgres://h/d, postgresql",
        "metadata+postgresql://h, postgresql",
        "DuckDB:///x, duckdb",
        "sqlite://x, sqlite"
    })
    void findsAConnectorByAddressAndByEngine(String address, String engine) {
        assertThat(connectors.forAddress(Address.parse(address))).isSameAs(connectors.forEngine(engine));
    }

    @Test
    void saysWhatItHasWhenAskedForSomethingElse() {
        assertThatThrownBy(() -> connectors.forAddress(Address.parse("abacus://h")))
                .isInstanceOf(CairnException.class)
                .hasMessageContainingAll("abacus://", "duckdb://", "postgresql://", "sqlite://");
        assertThatThrownBy(() -> connectors.forEngine("abacus")).hasMessageContaining("no connector for 'abacus'");
    }
}
