package io.cairn.services.access;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Someone who signs in.
 *
 * @param local whether with a password, rather than through OIDC
 * @param stamp changes with the password, and so tells older sessions apart
 */
public record User(
        String name, Role role, @Nullable String email, ZoneId zone, boolean local, long stamp, Instant createdAt) {
    public Caller asCaller() {
        return Caller.remote(name, role, zone);
    }

    /** What to set. Null leaves a field as it is. */
    public record Edit(
            @Nullable Role role,
            @Nullable String password,
            @Nullable String email,
            @Nullable String zone) {
        @Override
        public String toString() {
            return Stream.of(
                            role == null ? null : "role " + role.word(),
                            password == null ? null : "password",
                            email == null ? null : "email",
                            zone == null ? null : "time zone")
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(", "));
        }
    }
}
