package io.cairn.lineage;

import io.cairn.lineage.session.Engine;

/**
 * The entry point. It is thread-safe and holds the cache that its sessions share, so keep one for a whole crawl.
 *
 * <pre>{@code
 * SqlSession session = SqlAnalyzer.create().openSession(Dialect.SNOWFLAKE, Defaults.of("DW", "PUBLIC"), schemas);
 * for (StatementLineage statement : session.analyze(sql)) { ... }
 * }</pre>
 */
public final class SqlAnalyzer {
    private static final long DEFAULT_CACHE_BYTES = 128L << 20;

    private final Engine engine;

    private SqlAnalyzer(long cacheBytes) {
        this.engine = new Engine(cacheBytes);
    }

    /** An analyzer whose cache grows to about 128 MB, or a quarter of the heap if that is less. */
    public static SqlAnalyzer create() {
        return withCacheSize(Math.min(DEFAULT_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 4));
    }

    /** An analyzer whose cache grows to about this many bytes. Zero turns it off. */
    public static SqlAnalyzer withCacheSize(long bytes) {
        return new SqlAnalyzer(bytes);
    }

    /** For a very deeply nested statement, the provider is called on another thread while the caller waits. */
    public SqlSession openSession(Dialect dialect, Defaults defaults, SchemaProvider schemas) {
        return engine.openSession(dialect, defaults, schemas);
    }
}
