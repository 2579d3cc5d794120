package io.cairn.connectors.postgresql;

import io.cairn.connectors.contents.ProfileDialect;

/** Computes in {@code numeric}, which holds every integer, decimal and finite float. */
final class PostgresDialect implements ProfileDialect {
    /** Through text, which keeps all of a float's digits and is the only way from {@code oid}. */
    @Override
    public String number(String value) {
        String text = text(value);
        return "case when " + text + " not in ('NaN', 'Infinity', '-Infinity') then cast(" + text + " as numeric) end";
    }

    @Override
    public String epochSeconds(String value) {
        return "case when isfinite(" + value + ") then cast(extract(epoch from " + value + ") as numeric) end";
    }
}
