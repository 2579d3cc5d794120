package io.cairn.testing.warehouse;

import java.sql.SQLException;

/** Why a statement fails. Each wire gives it the vendor's own code. Like a real one, its message may quote values. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The failures that the vendors tell apart. */
    public enum Kind {
        MISSING,
        DENIED,
        TOO_MUCH_DATA,
        CANCELLED,
        CONFLICT,
        EXPIRED,
        OTHER
    }

    final Kind kind;

    public Refusal(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    static Refusal of(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        Kind kind = message.contains("INTERRUPT")
                ? Kind.CANCELLED
                : message.contains("onflict")
                        ? Kind.CONFLICT
                        : message.matches(
                                        "(?s).*((Table|Schema|View) with name .* does not exist|Catalog \\S+ does not exist|No catalog \\+ schema).*")
                                ? Kind.MISSING
                                : Kind.OTHER;
        return new Refusal(kind, message);
    }
}
