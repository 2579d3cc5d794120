package io.cairn.graphql;

import java.util.Map;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Spring's settings, and only those given: none from variables, system properties or files. */
final class SealedEnvironment extends AbstractEnvironment {
    SealedEnvironment(Map<String, Object> settings) {
        getPropertySources().addFirst(new MapPropertySource("cairn", settings));
    }
}
