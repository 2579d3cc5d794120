package io.cairn.connectors.databricks;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadTarget;
import io.cairn.connectors.load.TableWrite;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.warehouse.LoadState;
import io.cairn.connectors.warehouse.StagedWriter;
import io.cairn.connectors.warehouse.WarehouseDialect;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Puts files in a volume, and commits them as a {@link PendingLoad}. */
final class DatabricksWriter extends StagedWriter {
    private static final String VOLUME = "cairn_staging";

    private final DatabricksTarget delta;
    private final WarehouseDialect sql = DatabricksDialect.INSTANCE;
    private final List<String> uploaded = new ArrayList<>();

    /** The files of this pipeline's earlier loads. Once this one has committed, none of those can. */
    private List<String> leftovers = List.of();

    private String pipelineFolder = "";

    DatabricksWriter(DatabricksTarget target, Write write) {
        super(target, write);
        this.delta = target;
    }

    @Override
    protected void prepareStage() {
        pipelineFolder = stagingBucket("/Volumes/").orElseGet(this::createVolume) + "/" + control.folder() + "/";
    }

    private String createVolume() {
        List<String> volume = Listing.child(target.path(LoadTarget.MAIN).subList(0, 2), VOLUME);
        if (HiveMetastore.is(volume.get(0))) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "hive_metastore has no volumes. Set staging_bucket to one in Unity Catalog, as in /Volumes/catalog/schema/volume.");
        }
        client.execute("create volume if not exists " + sql.path(volume));
        return "/Volumes/" + String.join("/", volume);
    }

    @Override
    protected void upload(Path file, int table) {
        // The driver compares paths as text, so this one must start as the allowed folder does.
        Path local = DatabricksTarget.workFolder(context)
                .resolve(file.subpath(file.getNameCount() - 2, file.getNameCount()));
        // No folder is made for a load, since REMOVE takes only files and some storage keeps empty folders.
        String remote = pipelineFolder + token + "-" + table + "-" + file.getFileName();
        uploaded.add(remote);
        client.execute("put " + sql.literal(local.toString()) + " into " + sql.literal(remote) + " overwrite");
    }

    @Override
    protected void apply(String previousToken, String tableId) {
        PendingLoad load = pending(tableId);
        Map<String, List<Column>> columns =
                write.tables().stream().collect(Collectors.toMap(TableWrite::suffix, TableWrite::columns));
        List<String> statements = load.statements(dialect, target, suffix -> columns.getOrDefault(suffix, List.of()));
        String note = load.note();
        leftovers = list(pipelineFolder).stream()
                .filter(name -> !name.contains(token))
                .toList();
        passPointOfNoReturn();

        boolean begun = false;
        try {
            delta.execute(control.claim(previousToken, note));
            LoadState.Row row = control.read();
            if (!row.pending().equals(note) && !row.token().equals(token)) {
                throw LoadState.overtaken();
            }
            context.step("load decided");
            for (String statement : row.token().equals(token) ? List.<String>of() : statements) {
                delta.execute(statement);
                begun = true;
                context.step("table written");
            }
            delta.execute(control.store(load.stateRows(), "pending", note));
        } catch (WarehouseFailure e) {
            throw !begun && isRefusal(e) && release(note) ? e : outcomeUnknown(e);
        }
    }

    private PendingLoad pending(String tableId) {
        List<PendingLoad.Table> tables = new ArrayList<>();
        for (TableWrite table : write.tables()) {
            tables.add(new PendingLoad.Table(
                    table.suffix(),
                    Column.names(table.columns()),
                    tables.isEmpty() ? write.key() : table.parentKey(),
                    files.hasFiles(tables.size())));
        }
        return new PendingLoad(pipelineFolder, token, tableId, write.strategy(), tables);
    }

    /** Whether the warehouse answered that the statement failed, as against not answering. */
    private static boolean isRefusal(WarehouseFailure failure) {
        return failure.isHidden() || failure.code() == ErrorCode.SOURCE_FAILED;
    }

    /** Returns whether the load is certain to be given up. */
    private boolean release(String note) {
        try {
            delta.execute(control.release(note));
            return !control.read().token().equals(token);
        } catch (WarehouseFailure e) {
            return false;
        }
    }

    @Override
    protected void clearStage(boolean committed) {
        List<String> paths = new ArrayList<>(uploaded);
        if (committed) {
            paths.addAll(leftovers);
        }
        paths.forEach(path -> client.execute("remove " + sql.literal(path)));
    }

    private List<String> list(String folder) {
        return client.list("list " + sql.literal(folder), row -> folder + row.getString("name"));
    }
}
