package io.cairn.lineage.batch;

import static java.util.Objects.requireNonNull;

import io.cairn.core.CairnException;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.session.BoundedCache;
import io.cairn.lineage.session.Engine;
import io.cairn.lineage.session.Excerpt;
import io.cairn.lineage.text.Literals;
import io.cairn.lineage.text.Shape;
import io.cairn.lineage.text.Span;
import io.cairn.lineage.text.Splitter;
import io.cairn.lineage.text.SqlText;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonFactory;

/**
 * Answers single lines. Thread-safe. Each request has a session of its own, so two with the same settings and one
 * statement of the same shape have the same answer, but for its id and expressions. Such answers are kept as forms.
 */
public final class Answerer {
    private static final JsonFactory JSON = new JsonFactory();
    private static final long MAX_CACHE_BYTES = 64L << 20;
    private static final int BYTES_PER_PIECE = 96;

    private final boolean caches;
    private final SqlAnalyzer analyzer;
    private final Schemas schemas;
    private final BoundedCache<Key, Kept> forms;

    public Answerer(boolean caches) {
        long cacheBytes =
                caches ? Math.min(MAX_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 8) : 0;
        this.caches = caches;
        this.analyzer = caches ? SqlAnalyzer.create() : SqlAnalyzer.withCacheSize(0);
        this.schemas = new Schemas(JSON, cacheBytes / 4);
        this.forms = new BoundedCache<>(cacheBytes);
    }

    public static String answerLine(String id, List<StatementLineage> statements) {
        Answers answers = new Answers(0);
        answers.add(AnswerForm.of(statements, null, JSON), id, true, textOf(AnswerForm.gaps(statements)));
        return answers.text();
    }

    void answer(Lines.Line line, Answers answers) {
        Request request = Request.read(line, JSON);
        String error;
        try {
            answer(request, answers);
            return;
        } catch (CairnException rejected) {
            error = rejected.getMessage();
        } catch (RuntimeException defect) {
            error = "internal error: " + defect.getClass().getSimpleName();
        }
        answers.add(AnswerForm.of(List.of(), error, JSON), request.id(), request.idIsText(), textOf(List.of()));
    }

    private void answer(Request request, Answers answers) {
        String sql = request.sql();
        Request.Settings settings = request.settings();
        SqlText only = caches ? onlyStatement(sql, settings.dialect()) : null;
        Key key = only == null ? null : new Key(only.shape(), settings);
        Kept kept = key == null ? null : forms.get(key);
        if (only != null && kept != null && kept.literals().areSameIn(only)) {
            answers.add(
                    kept.form(),
                    request.id(),
                    request.idIsText(),
                    gap -> only.asWritten(kept.gaps().get(gap)));
            return;
        }
        List<StatementLineage> statements =
                settings.openSession(analyzer, schemas).analyze(sql);
        AnswerForm form = AnswerForm.of(statements, null, JSON);
        List<Excerpt> gaps = AnswerForm.gaps(statements);
        if (key != null && kept == null && statements.size() == 1) {
            Engine.decidingLiterals(statements.get(0), key.shape())
                    .ifPresent(literals -> keep(key, literals, form, gaps));
        }
        answers.add(form, request.id(), request.idIsText(), textOf(gaps));
    }

    private void keep(Key key, Literals literals, AnswerForm form, List<Excerpt> gaps) {
        List<Span> spans = gaps.stream().map(gap -> requireNonNull(gap.span())).toList();
        long characters = form.length()
                + key.shape().length()
                + key.settings().length()
                + literals.text().length();
        forms.put(key, new Kept(literals, form, spans), 2 * characters + BYTES_PER_PIECE * (4L + spans.size()));
    }

    private static @Nullable SqlText onlyStatement(String sql, Dialect dialect) {
        Splitter splitter = new Splitter(sql, dialect);
        SqlText first = splitter.next();
        boolean more = splitter.hasNext() && (!splitter.next().cursor().atEnd() || splitter.hasNext());
        return more || first.problem() != null ? null : first;
    }

    private static IntFunction<String> textOf(List<Excerpt> gaps) {
        return gap -> gaps.get(gap).asWritten();
    }

    private record Key(Shape shape, Request.Settings settings) {}

    private record Kept(Literals literals, AnswerForm form, List<Span> gaps) {}
}
