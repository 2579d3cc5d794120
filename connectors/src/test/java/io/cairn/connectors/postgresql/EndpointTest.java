package io.cairn.connectors.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.Location;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    private final Connector connector = new PostgresConnector();

    @ParameterizedTest
    @ValueSource(strings = {"ada:slate@LOCALHOST/shop", "127.0.0.1:5432/shop?sslmode=disable", "[::1]/shop", "/shop"})
    void spellingsOfThisMachineAreOnePlace(String rest) {
        assertThat(connector.locate(Address.parse("postgres://" + rest)))
                .isEqualTo(new Location("localhost:5432", "localhost", "shop"));
    }

    @Test
    void anAddressMayNameNoDatabase() {
        assertThat(connector.locate(Address.parse("postgresql://DB.example:6432/")))
                .isEqualTo(Location.of("db.example:6432", "db.example"));
    }

    @ParameterizedTest
    @CsvSource({
        "h/d?loggerFile=x, unknown parameter 'loggerFile'",
        "h/d?sslmode=on, verify-full",
        "h/d?connect_timeout=0, seconds",
        "h%2Fd%3Fa=b/d, one host"
    })
    void refusesWhatMustNotReachTheDriver(String rest, String words) {
        assertThatThrownBy(() -> connector.locate(Address.parse("postgresql://" + rest)))
                .isInstanceOf(CairnException.class)
                .hasMessageContaining(words);
    }

    @Test
    void certificateFilesAreStoredWithAbsolutePaths() {
        assertThat(connector
                        .absolute(Address.parse("postgresql://h/d?sslrootcert=ca.pem"))
                        .parameters())
                .isEqualTo(
                        Map.of("sslrootcert", Path.of("ca.pem").toAbsolutePath().toString()));
    }
}
