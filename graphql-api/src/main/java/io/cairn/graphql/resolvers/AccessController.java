package io.cairn.graphql.resolvers;

import io.cairn.catalog.audit.AuditTrail;
import io.cairn.graphql.paging.Connection;
import io.cairn.graphql.paging.Paging;
import io.cairn.pipelines.format.Units;
import io.cairn.services.Cairn;
import io.cairn.services.access.Caller;
import io.cairn.services.access.Role;
import io.cairn.services.access.Tokens;
import io.cairn.services.access.User;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.data.method.annotation.Argument;
import org.springframework.graphql.data.method.annotation.MutationMapping;
import org.springframework.graphql.data.method.annotation.QueryMapping;
import org.springframework.graphql.data.method.annotation.SchemaMapping;
import org.springframework.stereotype.Controller;

/** Users, tokens and the audit trail. */
@Controller
final class AccessController {
    @QueryMapping
    Caller viewer(Cairn cairn) {
        return cairn.caller();
    }

    @QueryMapping
    Connection<User> users(Paging paging, Cairn cairn) {
        return paging.byName(cairn.users().all(), User::name);
    }

    @QueryMapping
    Connection<Tokens.Token> tokens(Paging paging, Cairn cairn) {
        return paging.byName(cairn.tokens().all(), Tokens.Token::name);
    }

    @QueryMapping
    Connection<AuditTrail.Entry> auditTrail(@Argument @Nullable String subject, Paging paging, Cairn cairn) {
        return paging.keyed(
                cairn.catalog().auditTrail().page(subject, paging.after(Long::valueOf), paging.size()),
                AuditTrail.Entry::id);
    }

    @MutationMapping
    User addUser(
            @Argument String name,
            @Argument String password,
            @Argument @Nullable Role role,
            @Argument @Nullable String email,
            @Argument @Nullable String timezone,
            Cairn cairn) {
        return cairn.users().add(name, new User.Edit(role, password, email, timezone));
    }

    @MutationMapping
    User updateUser(
            @Argument String name,
            @Argument @Nullable String password,
            @Argument @Nullable Role role,
            @Argument @Nullable String email,
            @Argument @Nullable String timezone,
            Cairn cairn) {
        return cairn.users().update(name, new User.Edit(role, password, email, timezone));
    }

    @MutationMapping
    User removeUser(@Argument String name, Cairn cairn) {
        return cairn.users().remove(name);
    }

    @MutationMapping
    Tokens.Issued createToken(
            @Argument String name,
            @Argument @Nullable Role role,
            @Argument @Nullable String user,
            @Argument @Nullable String expiresIn,
            Cairn cairn) {
        return cairn.tokens().create(name, role, user, expiresIn == null ? null : Units.duration(expiresIn));
    }

    @MutationMapping
    String revokeToken(@Argument String name, Cairn cairn) {
        cairn.tokens().revoke(name);
        return name;
    }

    @SchemaMapping
    String timezone(User user) {
        return user.zone().getId();
    }
}
