package io.cairn.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameCaseTest {
    @ParameterizedTest
    @CsvSource({
        "LOWER,Orders,false,orders,true",
        "LOWER,Orders,true,orders,false",
        "LOWER,ÄRGER,false,Ärger,true",
        "UPPER,orders,false,ORDERS,true",
        "UPPER,orders,false,orders,false",
        "INSENSITIVE,ORDERS,true,Orders,true",
        "SENSITIVE,ORDERS,false,Orders,false"
    })
    void matchesAsTheEnginesDo(NameCase rule, String identifier, boolean quoted, String stored, boolean matches) {
        assertThat(rule.key(rule.fold(identifier, quoted)).equals(rule.key(stored)))
                .isEqualTo(matches);
    }
}
