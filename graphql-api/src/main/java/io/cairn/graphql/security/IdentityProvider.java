package io.cairn.graphql.security;

import io.cairn.services.Cairn;
import io.cairn.services.access.OidcSettings;
import io.cairn.services.access.User;
import io.cairn.services.access.Users;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtValidators;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.util.function.SingletonSupplier;

/** The OIDC provider. It is first called when someone signs in, so the server starts while it is down. */
final class IdentityProvider implements ClientRegistrationRepository {
    static final String ID = "oidc";

    private final OidcSettings settings;
    private final Cairn cairn;
    private final Supplier<ClientRegistration> registration = SingletonSupplier.of(this::discover);
    private final Supplier<JwtDecoder> decoder = SingletonSupplier.of(this::decoder);

    IdentityProvider(OidcSettings settings, Cairn cairn) {
        this.settings = settings;
        this.cairn = cairn;
    }

    @Override
    public @Nullable ClientRegistration findByRegistrationId(String id) {
        return id.equals(ID) ? registration.get() : null;
    }

    private ClientRegistration discover() {
        String base = cairn.settings()
                .publicUrl()
                .map(url -> url.toString().replaceFirst("/$", ""))
                .orElse("{baseUrl}");
        return ClientRegistrations.fromOidcIssuerLocation(settings.issuer())
                .registrationId(ID)
                .clientId(settings.clientId())
                .clientSecret(settings.clientSecret())
                .scope(settings.scopes())
                .redirectUri(base + "/login/oauth2/code/" + ID)
                .build();
    }

    private JwtDecoder decoder() {
        NimbusJwtDecoder nimbus =
                NimbusJwtDecoder.withIssuerLocation(settings.issuer()).build();
        nimbus.setJwtValidator(JwtValidators.createDefaultWithValidators(
                new JwtIssuerValidator(settings.issuer()), new JwtAudienceValidator(settings.clientId())));
        return nimbus;
    }

    /** For a token that the provider issued for Cairn. */
    Optional<User> userOf(String token) {
        try {
            return admit(decoder.get().decode(token).getClaims());
        } catch (BadJwtException e) {
            return Optional.empty();
        } catch (JwtException | IllegalArgumentException | IllegalStateException e) {
            LoggerFactory.getLogger(IdentityProvider.class)
                    .warn("No token can be checked with {}: {}", settings.issuer(), e.getMessage());
            return Optional.empty();
        }
    }

    Optional<User> admit(Map<String, Object> claims) {
        return settings.admit(new Users(cairn.catalog().database(), "identity provider"), claims);
    }
}
