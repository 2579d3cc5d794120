package io.cairn.lineage.session;

import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.SqlSession;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.parse.Parsed;
import io.cairn.lineage.resolve.KnownTable;
import io.cairn.lineage.resolve.Lookup;
import io.cairn.lineage.resolve.Resolution;
import io.cairn.lineage.resolve.Resolver;
import io.cairn.lineage.script.ScriptStatement;
import io.cairn.lineage.script.Setting;
import io.cairn.lineage.text.Literals;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Shape;
import io.cairn.lineage.text.SqlText;
import io.cairn.lineage.text.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses and resolves statements for all sessions of one analyzer, and caches both steps. Thread-safe. */
public final class Engine {
    private static final int BYTES_PER_SHAPE_CHARACTER = 16;
    private static final int BYTES_PER_RESOLVED_OBJECT = 96;
    private static final int BYTES_PER_ENTRY = 512;

    private final boolean caches;
    private final BoundedCache<Key, Template> templates;
    private final BoundedCache<Context, Resolution> resolutions;

    /** A cache size of zero turns caching off. */
    public Engine(long cacheBytes) {
        this.caches = cacheBytes > 0;
        this.templates = new BoundedCache<>(cacheBytes / 2);
        this.resolutions = new BoundedCache<>(cacheBytes / 2);
    }

    public SqlSession openSession(Dialect dialect, Defaults defaults, SchemaProvider schemas) {
        return new Session(this, dialect, new Namespace(dialect, defaults, schemas));
    }

    /** The literals on which a result depends. Empty if its statement has another shape, such as one quoted in this. */
    public static Optional<Literals> decidingLiterals(StatementLineage result, Shape shape) {
        return ((Analysis) result).decidingLiterals(shape);
    }

    /** Finds a statement's lineage. It leaves the namespace as it is. */
    Analysis analyze(ScriptStatement statement, Namespace namespace) {
        Template template = template(statement.text(), statement.setting());
        try {
            return new Analysis(statement, template, resolution(template, statement, namespace));
        } catch (Unreadable refusal) {
            return failure(statement, refusal.problem(), namespace);
        } catch (StackOverflowError overflow) {
            return failure(statement, Problem.TOO_DEEP, namespace);
        }
    }

    private Analysis failure(ScriptStatement statement, Problem problem, Namespace namespace) {
        Template failed = new Template(Parsed.failure(problem), statement.text(), false);
        return new Analysis(statement, failed, resolve(failed, statement, namespace));
    }

    private Template template(SqlText text, Setting setting) {
        if (!caches || text.problem() != null) {
            return parse(text, setting);
        }
        Key key = new Key(text.dialect(), setting, text.shape(), "");
        Template template = templates.get(key);
        if (template != null && !template.literals().areSameIn(text)) {
            key = new Key(
                    key.dialect(), setting, key.shape(), template.literals().textIn(text));
            template = templates.get(key);
        }
        if (template == null || !template.literals().areSameIn(text)) {
            template = parse(text, setting);
            long characters =
                    (long) key.shape().length() + template.literals().text().length();
            templates.put(key, template, BYTES_PER_ENTRY + BYTES_PER_SHAPE_CHARACTER * characters);
        }
        return template;
    }

    private static Template parse(SqlText text, Setting setting) {
        boolean deep = text.depth() > DeepStack.SAFE_DEPTH;
        Parsed parsed;
        try {
            parsed = DeepStack.run(deep, () -> Parsed.of(text, setting));
        } catch (StackOverflowError overflow) {
            parsed = Parsed.failure(Problem.TOO_DEEP);
        } catch (RuntimeException defect) {
            // One statement that trips the parser must not stop a log of millions.
            parsed = Parsed.failure(Problem.INTERNAL);
        }
        return new Template(parsed, text, deep);
    }

    private Resolution resolution(Template template, ScriptStatement statement, Namespace namespace) {
        List<Lookup> lookups = template.lookups();
        if (lookups != null) {
            List<KnownTable> answers = new ArrayList<>(lookups.size());
            for (Lookup lookup : lookups) {
                answers.add(namespace.find(lookup));
            }
            Resolution cached = resolutions.get(new Context(template.identity(), answers, statement.variables()));
            if (cached != null && cached.lookups().equals(lookups)) {
                return cached;
            }
        }
        Resolution resolution = resolve(template, statement, namespace);
        if (caches) {
            template.remember(resolution.lookups());
            Context context = new Context(template.identity(), resolution.answers(), statement.variables());
            resolutions.put(
                    context,
                    resolution,
                    BYTES_PER_ENTRY
                            + BYTES_PER_RESOLVED_OBJECT
                                    * (resolution.size() + statement.variables().size()));
        }
        return resolution;
    }

    private static Resolution resolve(Template template, ScriptStatement statement, Namespace namespace) {
        return DeepStack.run(
                template.isDeep(),
                () -> Resolver.resolve(
                        template.parsed().statement(),
                        statement.text().dialect(),
                        statement.variables(),
                        namespace::find));
    }

    /** The literals are empty for the first statement seen of a shape, and set for those that it did not fit. */
    private record Key(Dialect dialect, Setting setting, Shape shape, String literals) {}

    /** All that a resolution depends on. */
    private record Context(Object template, List<KnownTable> answers, Set<String> variables) {}
}
