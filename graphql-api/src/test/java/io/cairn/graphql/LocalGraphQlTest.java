package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalGraphQlTest extends ReadingSuite {
    @Test
    void answersInJsonWithNullsAndNumbers() {
        String document = "query A { __typename } query B($fqn: String!) { dataset(fqn: $fqn) { version viewSql } }";
        assertThat(LocalGraphQl.execute(shop.cairn(), document, Map.of("fqn", "shop.store.main.orders"), "B"))
                .isEqualTo(new LocalGraphQl.Response(
                        "{\"data\":{\"dataset\":{\"version\":0,\"viewSql\":null}}}", false, false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{ datasets {",
                "{ nothing }",
                "query A { __typename } query B { __typename }",
                "subscription { a }",
                "query ($fqn: String!) { dataset(fqn: $fqn) { id } }",
                "mutation ($half: Long) { addTags(fqn: \"shop\", tags: [], expectedVersion: $half) { id } }",
                "mutation { addTags(fqn: \"shop\", tags: [], expectedVersion: 9223372036854775808) { id } }"
            })
    void aDocumentThatCannotRunIsInvalid(String document) {
        LocalGraphQl.Response response = LocalGraphQl.execute(shop.cairn(), document, Map.of("half", 0.5), null);
        assertThat(response.invalid()).isTrue();
        assertThat(response.hasErrors()).isTrue();
        assertThat(response.json()).contains("\"message\"");
    }

    @Test
    void aFailureWhileRunningIsNotInvalid() {
        LocalGraphQl.Response response =
                LocalGraphQl.execute(shop.cairn(), "{ datasets(first: -1) { totalCount } }", Map.of(), null);
        assertThat(response.invalid()).isFalse();
        assertThat(response.json()).contains("\"code\":\"INVALID_ARGUMENT\"", "\"path\":[\"datasets\"]");
    }
}
