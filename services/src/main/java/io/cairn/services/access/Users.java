package io.cairn.services.access;

import static io.cairn.catalog.jooq.Tables.ACCOUNT;
import static io.cairn.catalog.jooq.Tables.API_TOKEN;

import io.cairn.catalog.audit.AuditTrail;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.format.Shapes;
import io.cairn.pipelines.format.Units;
import io.cairn.pipelines.resources.CommonShapes;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads and manages users. There is always an admin among them, if there are any. */
public record Users(Database database, String actor) {
    public List<User> all() {
        return fetch(database.sql(), DSL.noCondition());
    }

    public boolean any() {
        return database.sql().fetchExists(ACCOUNT);
    }

    public Optional<User> byName(String name) {
        return fetch(database.sql(), named(name)).stream().findFirst();
    }

    public Optional<User> signIn(String name, String password) {
        String hash = database.sql()
                .select(ACCOUNT.PASSWORD_HASH)
                .from(ACCOUNT)
                .where(named(name))
                .fetchOptional(ACCOUNT.PASSWORD_HASH)
                .orElse(Passwords.OF_NOBODY);
        return Passwords.matches(password, hash) ? byName(name) : Optional.empty();
    }

    /** Without a role, the first user is an admin and later ones are viewers. */
    public User add(String name, User.Edit fields) {
        checkName(name);
        Map<Field<?>, Object> values = values(fields);
        return database.writeAndGet(transaction -> {
            DSLContext sql = transaction.sql();
            if (sql.fetchExists(ACCOUNT, named(name))) {
                throw new CairnException(
                        ErrorCode.CONFLICT,
                        "There is already a user named '" + name + "'. Change them with cairn user set.");
            }
            insert(transaction, name, sql.fetchExists(ACCOUNT) ? Role.VIEWER : Role.ADMIN);
            return change(transaction, name, values, "create", fields);
        });
    }

    public User update(String name, User.Edit fields) {
        Map<Field<?>, Object> values = values(fields);
        return database.writeAndGet(transaction ->
                keepingAnAdmin(transaction, name, () -> change(transaction, name, values, "update", fields)));
    }

    /** Their tokens go with them. Their schedules, pipelines and edits stay. */
    public User remove(String name) {
        return database.writeAndGet(transaction -> keepingAnAdmin(transaction, name, () -> {
            User user = get(transaction.sql(), name);
            transaction
                    .sql()
                    .deleteFrom(API_TOKEN)
                    .where(API_TOKEN.ACCOUNT_NAME.eq(name))
                    .execute();
            transaction.sql().deleteFrom(ACCOUNT).where(named(name)).execute();
            AuditTrail.record(transaction, actor, "delete", "user:" + name, "");
            return user;
        }));
    }

    /**
     * The user whom an identity provider vouches for, made if need be. Empty if a local user has the name, whom the
     * provider may not stand in for.
     *
     * @param claimed the role that the provider gives, which then replaces the stored one
     */
    public Optional<User> admit(String name, @Nullable String email, @Nullable Role claimed, Role otherwise) {
        checkName(name);
        Optional<User> known = byName(name);
        if (known.isPresent()
                && (known.get().local()
                        || claimed == null
                        || claimed == known.get().role())) {
            return known.filter(user -> !user.local());
        }
        User.Edit fields = new User.Edit(
                claimed, null, email != null && email.matches(CommonShapes.EMAIL_PATTERN) ? email : null, null);
        return Optional.of(database.writeAndGet(transaction -> {
            insert(transaction, name, otherwise);
            return change(transaction, name, values(fields), known.isEmpty() ? "create" : "update", fields);
        }));
    }

    private static User keepingAnAdmin(Transaction transaction, String name, Supplier<User> change) {
        boolean wasAdmin = get(transaction.sql(), name).role() == Role.ADMIN;
        User user = change.get();
        List<User> left = fetch(transaction.sql(), DSL.noCondition());
        if (wasAdmin && !left.isEmpty() && left.stream().noneMatch(other -> other.role() == Role.ADMIN)) {
            throw new CairnException(ErrorCode.CONFLICT, name + " is the only admin. Make another first.");
        }
        return user;
    }

    private static void insert(Transaction transaction, String name, Role role) {
        transaction
                .sql()
                .insertInto(ACCOUNT, ACCOUNT.NAME, ACCOUNT.ROLE, ACCOUNT.TIME_ZONE, ACCOUNT.STAMP, ACCOUNT.CREATED_AT)
                .values(name, role.name(), "UTC", transaction.changeNumber(), transaction.now())
                .onConflictDoNothing()
                .execute();
    }

    private User change(
            Transaction transaction, String name, Map<Field<?>, Object> values, String verb, User.Edit fields) {
        transaction
                .sql()
                .update(ACCOUNT)
                .set(values)
                .set(ACCOUNT.STAMP, fields.password() == null ? ACCOUNT.STAMP : DSL.val(transaction.changeNumber()))
                .where(named(name))
                .execute();
        AuditTrail.record(transaction, actor, verb, "user:" + name, fields.toString());
        return get(transaction.sql(), name);
    }

    /** Hashing is slow, and so comes before the write. */
    private static Map<Field<?>, Object> values(User.Edit fields) {
        if (fields.email() != null && !fields.email().matches(CommonShapes.EMAIL_PATTERN)) {
            throw Shapes.invalid("'" + fields.email() + "' is not a mail address.");
        }
        Map<Field<?>, Object> values = new HashMap<>();
        Optional.ofNullable(fields.role()).ifPresent(role -> values.put(ACCOUNT.ROLE, role.name()));
        Optional.ofNullable(fields.email()).ifPresent(email -> values.put(ACCOUNT.EMAIL, email));
        Optional.ofNullable(fields.zone())
                .ifPresent(
                        zone -> values.put(ACCOUNT.TIME_ZONE, Units.zone(zone).getId()));
        Optional.ofNullable(fields.password())
                .ifPresent(password -> values.put(ACCOUNT.PASSWORD_HASH, Passwords.hash(password)));
        return values;
    }

    static void checkName(String name) {
        if (!name.matches("[^\\p{Cntrl}\\s]([^\\p{Cntrl}]{0,198}[^\\p{Cntrl}\\s])?")) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "A name must have 1 to 200 printable characters, and no space at either end.");
        }
    }

    static User get(DSLContext sql, String name) {
        return fetch(sql, named(name)).stream()
                .findFirst()
                .orElseThrow(() -> new CairnException(
                        ErrorCode.NOT_FOUND, "There is no user named '" + name + "'. See: cairn get users"));
    }

    private static Condition named(String name) {
        return ACCOUNT.NAME.eq(Stored.text(name));
    }

    private static List<User> fetch(DSLContext sql, Condition condition) {
        return sql.selectFrom(ACCOUNT)
                .where(condition)
                .orderBy(ACCOUNT.NAME)
                .fetch(row -> new User(
                        row.get(ACCOUNT.NAME),
                        Role.valueOf(row.get(ACCOUNT.ROLE)),
                        row.get(ACCOUNT.EMAIL),
                        ZoneId.of(row.get(ACCOUNT.TIME_ZONE)),
                        row.get(ACCOUNT.PASSWORD_HASH) != null,
                        row.get(ACCOUNT.STAMP),
                        Instant.ofEpochMilli(row.get(ACCOUNT.CREATED_AT))));
    }
}
