package io.cairn.lineage.tree;

import io.cairn.lineage.Role;

/** What an operation does to the values that pass through it. */
public enum Effect {
    NONE(Role.COPY, true),
    CAST(Role.TRANSFORM, true),
    TRANSFORM(Role.TRANSFORM, true),
    /** Compares, hashes or measures. */
    MASK(Role.TRANSFORM, false),
    AGGREGATE(Role.AGGREGATE, true),
    /** Aggregates to something that shows none of the values. */
    COUNT(Role.AGGREGATE, false);

    private final Role role;
    private final boolean carriesContent;

    Effect(Role role, boolean carriesContent) {
        this.role = role;
        this.carriesContent = carriesContent;
    }

    public Role role() {
        return role;
    }

    public boolean carriesContent() {
        return carriesContent;
    }

    /** The effect of one operation after another, in either order. */
    public Effect then(Effect other) {
        return of(stronger(other), carriesContent && other.carriesContent);
    }

    /** The effect on a value that arrives by two paths. */
    public Effect or(Effect other) {
        return of(stronger(other), carriesContent || other.carriesContent);
    }

    private Role stronger(Effect other) {
        return role.compareTo(other.role) >= 0 ? role : other.role;
    }

    private static Effect of(Role role, boolean carriesContent) {
        return switch (role) {
            case COPY -> NONE;
            case TRANSFORM -> carriesContent ? TRANSFORM : MASK;
            case AGGREGATE -> carriesContent ? AGGREGATE : COUNT;
        };
    }
}
