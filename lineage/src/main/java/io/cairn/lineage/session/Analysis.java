package io.cairn.lineage.session;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.JoinPair;
import io.cairn.lineage.Rename;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import io.cairn.lineage.Target;
import io.cairn.lineage.resolve.KnownTable;
import io.cairn.lineage.resolve.Resolution;
import io.cairn.lineage.script.ScriptStatement;
import io.cairn.lineage.text.Literals;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Shape;
import io.cairn.lineage.tree.SqlStatement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A shared resolution, seen through the text of one statement. */
final class Analysis implements StatementLineage {
    private final ScriptStatement source;
    private final Template template;
    private final Resolution resolution;

    Analysis(ScriptStatement source, Template template, Resolution resolution) {
        this.source = source;
        this.template = template;
        this.resolution = resolution;
    }

    SqlStatement statement() {
        return template.parsed().statement();
    }

    Optional<Literals> decidingLiterals(Shape shape) {
        return source.text().shape().equals(shape) && !template.parsed().failed()
                ? Optional.of(template.literals())
                : Optional.empty();
    }

    Resolution resolution() {
        return resolution;
    }

    @Override
    public StatementKind kind() {
        return statement().kind();
    }

    @Override
    public Status status() {
        return template.parsed().failed() ? Status.FAILED : reason().isPresent() ? Status.PARTIAL : Status.COMPLETE;
    }

    @Override
    public Optional<String> reason() {
        Problem problem = template.parsed().problem();
        return Optional.ofNullable(problem != null ? problem : resolution.problem())
                .map(Problem::phrase);
    }

    @Override
    public String fingerprint() {
        return template.fingerprint();
    }

    @Override
    public String text() {
        return source.text().asWritten();
    }

    @Override
    public String scrubbedText() {
        return source.text().scrubbed(source.text().cursor().span());
    }

    @Override
    public int line() {
        return source.line();
    }

    @Override
    public List<TableName> reads() {
        return resolution.reads();
    }

    @Override
    public List<TableName> writes() {
        return resolution.writes();
    }

    @Override
    public List<Target> targets() {
        return resolution.outputs().stream()
                .<Target>map(output -> new TargetView(output, source.text()))
                .toList();
    }

    @Override
    public boolean isTemporary() {
        KnownTable created = resolution.changes().created();
        return created != null && created.temporary();
    }

    @Override
    public boolean replacesTarget() {
        return statement().replaces();
    }

    @Override
    public Set<TableName> temporaryTables() {
        return resolution.temporaryTables();
    }

    @Override
    public boolean isInRoutine() {
        return source.routine() != 0;
    }

    @Override
    public List<Rename> renames() {
        return resolution.changes().renames();
    }

    @Override
    public List<TableName> dropped() {
        return resolution.changes().dropped();
    }

    @Override
    public List<ColumnName> columnsRead() {
        return resolution.columnsRead();
    }

    @Override
    public List<JoinPair> joins() {
        return resolution.joins();
    }

    @Override
    public List<AmbiguousColumn> ambiguousColumns() {
        return resolution.ambiguous();
    }

    @Override
    public String toString() {
        return kind() + " " + status() + ": " + scrubbedText();
    }
}
