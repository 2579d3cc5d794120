package io.cairn.services.access;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.pipelines.Author;
import java.time.ZoneId;

/** Who is asking. */
public record Caller(Author author, Role role) {
    /** Whoever can run a command on the home can read its files too, so nothing is kept from them. */
    public static final Caller LOCAL = new Caller(Author.LOCAL, Role.ADMIN);

    /** The caller of a server that demands no sign-in. */
    public static final Caller ANONYMOUS = remote("anonymous", Role.ADMIN, Author.LOCAL.zone());

    public static Caller remote(String name, Role role, ZoneId zone) {
        return new Caller(new Author(name, true, zone), role);
    }

    public String name() {
        return author.name();
    }

    /** Throws {@link CairnException}, starting with the words given, unless the caller has the role. */
    public void require(Role needed, String what) {
        if (role.compareTo(needed) < 0) {
            throw new CairnException(
                    ErrorCode.FORBIDDEN,
                    what + " needs the role " + needed.word() + ", and " + name() + " has " + role.word()
                            + ". Ask an admin.");
        }
    }
}
