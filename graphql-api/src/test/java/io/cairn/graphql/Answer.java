package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A GraphQL response, read by dotted paths that fan out over lists. */
record Answer(Map<String, Object> response) {
    /** Fails if the response has errors. */
    List<Object> all(String path) {
        assertThat(response.get("errors")).isNull();
        return follow("data." + path);
    }

    Object one(String path) {
        List<Object> values = all(path);
        assertThat(values).hasSize(1);
        return values.get(0);
    }

    /** The first error's code, if it has one, and its message. */
    String error() {
        assertThat(response).containsKey("errors");
        return follow("errors.extensions.code").get(0) + ": "
                + follow("errors.message").get(0);
    }

    private List<Object> follow(String path) {
        Stream<Object> values = Stream.of(response);
        for (String key : path.split("\\.", -1)) {
            values = values.map(parent -> ((Map<?, ?>) parent).get(key))
                    .flatMap(child -> child instanceof List<?> items ? items.stream() : Stream.of((Object) child));
        }
        return values.toList();
    }
}
