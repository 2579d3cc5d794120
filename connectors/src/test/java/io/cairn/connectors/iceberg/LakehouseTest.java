package io.cairn.connectors.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.connectors.spi.Connector;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LakehouseTest {
    private final Connector connector = new IcebergConnector();

    private static Lakehouse of(String address) {
        return Lakehouse.of(Address.parse(address));
    }

    @ParameterizedTest
    @CsvSource({
        "iceberg+rest://LOCALHOST:8181/v1/, iceberg+rest://127.0.0.1:8181?token=t",
        "iceberg+rest://lake.example/api?warehouse=a, metadata+iceberg+rest://lake.example:443/api/?warehouse=a",
        "iceberg+file:///data/lake/, iceberg+jdbc:///data/lake/catalog.db",
        "iceberg+jdbc://ann@localhost/lake, iceberg+jdbc://bo@127.0.0.1:5432/lake?warehouse=s3://b"
    })
    void spellingsOfOneCatalogMeet(String one, String other) {
        assertThat(of(one).location().server()).isEqualTo(of(other).location().server());
    }

    @Test
    void restUsesHttpsExceptOnLoopback() {
        assertThat(of("iceberg+rest://lake.example:8181/api").uri()).isEqualTo("https://lake.example:8181/api");
        assertThat(of("iceberg+rest://localhost:8181").uri()).isEqualTo("http://localhost:8181");
        assertThat(of("iceberg+rest://lake.example?warehouse=a").location())
                .isNotEqualTo(of("iceberg+rest://lake.example?warehouse=b").location());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "iceberg+rest://localhost?io-impl=some.Class",
                "iceberg+jdbc://localhost/db?jdbc.socketFactory=some.Class",
                "iceberg+glue://eu-west-1?client.factory=some.Class",
                "iceberg+jdbc://localhost",
                "iceberg+rest://",
                "iceberg+file://",
                "iceberg+glue://glue.example",
                "iceberg+file:///lake?endpoint_url=nowhere"
            })
    void refusesWhatItDoesNotKnow(String address) {
        assertThatThrownBy(() -> of(address)).isInstanceOf(CairnException.class);
    }

    @Test
    void aCatalogElsewhereCannotPointAtLocalFiles() {
        assertThat(of("iceberg+rest://lake.example").mayUseLocalFiles()).isFalse();
        assertThat(of("iceberg+rest://lake.example?warehouse=file:///mnt/lake").mayUseLocalFiles())
                .isTrue();
        assertThatThrownBy(() -> LakeFileIO.of(Map.of()).newInputFile("file:/mnt/lake/a.json"))
                .hasMessageContaining("local file");
    }

    @Test
    void depotsBecomeAddressesWhoseSecretsAreKnown() {
        Address rest = connector.fromDepot(
                Map.of("catalog", "rest", "uri", "http://lake.example:8181/api", "warehouse", "main"),
                Map.of("credential", "id:pw", "s3.secret-access-key", "k", "header.Authorization", "Basic x"));
        Address jdbc = connector.fromDepot(
                Map.of("catalog", "jdbc", "uri", "jdbc:postgresql://db/lake"),
                Map.of("username", "ann", "password", "pw"));
        Address file = connector.fromDepot(Map.of("catalog", "file", "warehouse", "file:///data/lake"), Map.of());

        assertThat(rest).hasToString("iceberg+rest://lake.example:8181/api?tls=false&warehouse=main");
        assertThat(jdbc).hasToString("iceberg+jdbc://ann@db/lake");
        assertThat(connector.localPaths(file)).contains(Path.of("/data/lake"));
        assertThat(connector
                        .fromDepot(Map.of("catalog", "glue", "region", "eu-west-1"), Map.of())
                        .host())
                .isEqualTo("eu-west-1");
        assertThatThrownBy(() -> connector.fromDepot(Map.of("catalog", "hive"), Map.of()))
                .hasMessageContaining("file, rest, jdbc or glue");
    }
}
