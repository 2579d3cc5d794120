package io.cairn.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest
    @ValueSource(strings = {"plain", "p@ss", "a/b", "a:b", "q?x=1", "100%", "#1 &+", "ü@@/"})
    void takesPasswordsAsTyped(String password) {
        Address address = Address.parse("postgresql://ann:" + password + "@db.test:5433/shop?application_name=a@b");

        assertThat(address.password()).contains(password);
        assertThat(address).hasToString("postgresql://ann@db.test:5433/shop?application_name=a%40b");
    }

    @Test
    void decodesValidEscapes() {
        Address address = Address.parse("Postgres://a%40b:p%2Fw@[::1]/my%20db");

        assertThat(address.scheme()).isEqualTo("postgres");
        assertThat(address.user()).contains("a@b");
        assertThat(address.password()).contains("p/w");
        assertThat(address.host()).isEqualTo("[::1]");
        assertThat(address.port()).isEmpty();
        assertThat(address.path()).isEqualTo("/my db");
    }

    @Test
    void secretsComeOffAndGoBackOn() {
        Address address = Address.parse("postgresql://h/d?user=ann&password=p@ss&sslpassword=key");
        Address restored = Address.parse(address.toString()).withParameters(address.secrets());

        assertThat(address).hasToString("postgresql://h/d?user=ann");
        assertThat(restored.parameters()).isEqualTo(Map.of("user", "ann", "password", "p@ss", "sslpassword", "key"));
    }

    @Test
    void aFilePathKeepsItsAtSigns() {
        Address address = Address.parse("duckdb:///data/me@work/a b.duckdb");

        assertThat(Address.parse(address.toString()).path()).isEqualTo("/data/me@work/a b.duckdb");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann:hunter2@host",
                "postgresql://ann:hunter2",
                "postgresql://a:hunter2@h:70000",
                "x://h?password=a&hunter2"
            })
    void errorsNeverRepeatTheText(String text) {
        assertThatThrownBy(() -> Address.parse(text))
                .isInstanceOf(CairnException.class)
                .hasMessageNotContaining("hunter2");
    }
}
