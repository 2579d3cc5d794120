package io.cairn.pipelines.resources;

import io.cairn.core.Address;
import io.cairn.pipelines.format.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code dataos://depot?purpose=ro}. */
public record DepotAddress(String depot, @Nullable String purpose) {
    private static final Pattern START = Pattern.compile("(?i)\\s*(?:metadata\\+)?dataos://([^?/:{}\\s]+)");

    public static Optional<String> nameIn(String address) {
        Matcher start = START.matcher(address);
        return start.lookingAt() ? Optional.of(start.group(1)) : Optional.empty();
    }

    /** Empty for any other scheme. */
    public static Optional<DepotAddress> of(Address address) {
        if (!address.scheme().matches("(metadata\\+)?dataos")) {
            return Optional.empty();
        }
        if (address.host().isEmpty()
                || address.path().length() > 1
                || !Set.of("purpose").containsAll(address.parameters().keySet())) {
            throw Shapes.invalid("A depot's address is dataos://NAME, with at most ?purpose=ro or ?purpose=rw.");
        }
        String purpose = address.parameters().get("purpose");
        return Optional.of(new DepotAddress(
                address.host(), purpose == null ? null : Shapes.choose(purpose, List.of("ro", "rw", "scan", "query"))));
    }
}
