package io.cairn.services.access;

import io.cairn.pipelines.format.Fields;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The identity provider that people may sign in through.
 *
 * @param rolesClaim the claim that lists a person's groups
 * @param roles the groups that give each role; if there are any, the provider decides everyone's role
 * @param defaultRole for someone in none of those groups; null keeps them out
 */
public record OidcSettings(
        String issuer,
        String clientId,
        String clientSecret,
        List<String> scopes,
        String nameClaim,
        String rolesClaim,
        Map<Role, List<String>> roles,
        @Nullable Role defaultRole) {
    /** Empty if the claims give no name or no role. */
    public Optional<User> admit(Users users, Map<String, Object> claims) {
        Fields fields = Fields.of(claims);
        Object claimed = claims.containsKey(rolesClaim)
                ? claims.get(rolesClaim)
                : fields.value(rolesClaim).orElse(null);
        Collection<?> groups = claimed instanceof Collection<?> many
                ? many
                : Stream.ofNullable(claimed).toList();
        Optional<Role> role = roles.keySet().stream()
                .filter(candidate -> !Collections.disjoint(roles.get(candidate), groups))
                .max(Comparator.naturalOrder())
                .or(() -> Optional.ofNullable(defaultRole));
        boolean unverified =
                nameClaim.equals("email") && fields.text("email_verified").equals(Optional.of("false"));
        return role.filter(any -> !unverified)
                .flatMap(given -> fields.text(nameClaim)
                        .flatMap(name -> users.admit(
                                name, fields.text("email").orElse(null), roles.isEmpty() ? null : given, given)));
    }

    @Override
    public String toString() {
        return issuer;
    }
}
