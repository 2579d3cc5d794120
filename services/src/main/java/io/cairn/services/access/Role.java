package io.cairn.services.access;

import io.cairn.core.CairnException;
import io.cairn.pipelines.format.Shapes;
import java.util.List;
import java.util.Locale;

/** Each role may do all that those before it may. */
public enum Role {
    /** Reads. */
    VIEWER,
    /** Curates, and runs what exists. */
    EDITOR,
    /** Manages connections, secrets, pipelines and users. */
    ADMIN;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Throws {@link CairnException} for any other word. */
    public static Role parse(String text) {
        return valueOf(Shapes.choose(text, List.of("viewer", "editor", "admin")).toUpperCase(Locale.ROOT));
    }
}
