import java.util.regex.Pattern;
import schemacrawler.inclusionrule.RegularExpressionInclusionRule;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import us.fatehi.utility.LoggingConfig;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

/** Takes a JDBC URL, a user and a password, reads the database at the standard level, and prints what it saw. */
public final class SchemaCrawlerRead {
    private SchemaCrawlerRead() {}

    public static void main(String[] arguments) throws Exception {
        // With no level given, this switches logging off.
        new LoggingConfig();
        SchemaCrawlerOptions options = SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                .withLimitOptions(LimitOptionsBuilder.builder()
                        .includeSchemas(new RegularExpressionInclusionRule(Pattern.compile("area_\\d+")))
                        .toOptions())
                .withLoadOptions(LoadOptionsBuilder.builder()
                        .withSchemaInfoLevel(SchemaInfoLevelBuilder.standard())
                        .toOptions());
        try (DatabaseConnectionSource source = DatabaseConnectionSources.newDatabaseConnectionSource(
                arguments[0], new MultiUseUserCredentials(arguments[1], arguments[2]))) {
            Catalog catalog = SchemaCrawlerUtility.getCatalog(source, options);
            int columns = 0;
            int keys = 0;
            for (Table table : catalog.getTables()) {
                columns += table.getColumns().size();
                keys += table.hasPrimaryKey() ? 1 : 0;
            }
            System.out.printf(
                    "{\"tables\": %d, \"columns\": %d, \"keys\": %d}%n",
                    catalog.getTables().size(), columns, keys);
        }
    }
}
