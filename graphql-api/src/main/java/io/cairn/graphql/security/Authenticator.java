package io.cairn.graphql.security;

import io.cairn.services.Cairn;
import io.cairn.services.access.Caller;
import io.cairn.services.access.Tokens;
import io.cairn.services.access.User;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Finds out who sends a request. It asks the store each time, so a revoked token or a removed user stops at once. */
public final class Authenticator {
    private static final String CALLER = Caller.class.getName();
    private static final String BEARER = "Bearer ";

    private record SignedIn(String name, long stamp) implements Serializable {}

    private final Cairn cairn;
    private final boolean reachableByOthers;
    private final @Nullable IdentityProvider provider;
    private volatile boolean hasHadUsers;

    public Authenticator(Cairn cairn, boolean loopback) {
        this.cairn = cairn;
        this.reachableByOthers = !loopback || cairn.settings().publicUrl().isPresent();
        this.provider = cairn.settings()
                .oidc()
                .map(settings -> new IdentityProvider(settings, cairn))
                .orElse(null);
    }

    /** For a route behind sign-in. */
    public static Caller callerOf(Map<String, Object> requestAttributes) {
        return find(requestAttributes).orElseThrow();
    }

    static Optional<Caller> find(Map<String, Object> requestAttributes) {
        return Optional.ofNullable((Caller) requestAttributes.get(CALLER));
    }

    /** Removing the last user does not open a running server. */
    public boolean demandsSignIn() {
        if (reachableByOthers || provider != null || hasHadUsers) {
            return true;
        }
        hasHadUsers = cairn.users().any();
        return hasHadUsers;
    }

    Optional<IdentityProvider> provider() {
        return Optional.ofNullable(provider);
    }

    /** Also leaves the caller with the request. */
    Optional<Caller> identify(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        Optional<Caller> caller = header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? ofToken(header.substring(BEARER.length()).strip())
                : ofSession(request.getSession(false))
                        .or(() -> demandsSignIn() ? Optional.empty() : Optional.of(Caller.ANONYMOUS));
        caller.ifPresent(known -> request.setAttribute(CALLER, known));
        return caller;
    }

    private Optional<Caller> ofToken(String token) {
        return token.startsWith(Tokens.PREFIX)
                ? cairn.tokens().callerOf(token)
                : provider().flatMap(oidc -> oidc.userOf(token)).map(User::asCaller);
    }

    private Optional<Caller> ofSession(@Nullable HttpSession session) {
        return session != null && session.getAttribute(CALLER) instanceof SignedIn signedIn
                ? cairn.users()
                        .byName(signedIn.name())
                        .filter(user -> user.stamp() == signedIn.stamp())
                        .map(User::asCaller)
                : Optional.empty();
    }

    /** Always a new session, so that an id that was known before is of no use. */
    static void beginSession(HttpServletRequest request, User user) {
        endSession(request);
        request.getSession().setAttribute(CALLER, new SignedIn(user.name(), user.stamp()));
        request.setAttribute(CALLER, user.asCaller());
    }

    static void endSession(HttpServletRequest request) {
        Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
        request.removeAttribute(CALLER);
    }
}
