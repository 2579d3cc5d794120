package io.cairn.pipelines.resources;

import static io.cairn.pipelines.format.ObjectShape.object;
import static io.cairn.pipelines.format.Shapes.ANYTHING;
import static io.cairn.pipelines.format.Shapes.FLAG;
import static io.cairn.pipelines.format.Shapes.TEXT;
import static io.cairn.pipelines.format.Shapes.either;
import static io.cairn.pipelines.format.Shapes.listOf;
import static io.cairn.pipelines.format.Shapes.mapOf;
import static io.cairn.pipelines.format.Shapes.matching;
import static io.cairn.pipelines.format.Shapes.oneOf;

import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.format.Shape;
import java.util.Locale;
import java.util.Optional;

/** Secrets and depots, in their present and their older form. */
final class ConnectionShapes {
    static final Shape SECRET_NAME = matching(
            "[a-z]([a-z0-9_.-]{0,57}[a-z0-9])?",
            "under 60 characters of a-z, 0-9, -, _ and ., with a letter first and a letter or digit last");

    static final Shape TENANT = matching("[A-Za-z0-9][\\w.-]{0,99}", "up to 100 letters, digits, -, _ and .");

    private static final Shape DEPOT_NAME =
            matching("[a-z][a-z0-9-]{0,46}", "under 48 characters of a-z, 0-9 and -, with a letter first");
    private static final Shape VERSION = oneOf("v2alpha", "v1alpha", "v1");
    private static final Shape SENSITIVE = oneOf("allow", "mask", "drop", "refuse");

    private static final Shape ENTRIES = object().optional(
                    "type", oneOf("key-value", "key-value-properties"), "Always key-value.")
            .optional("acl", oneOf("r", "rw"), "With r, a depot in the older form can only read with it.")
            .optional("data", mapOf(TEXT), "The entries. Leave them out to give them with cairn secret set.")
            .optional(
                    "files",
                    mapOf(TEXT),
                    "Entries whose values are read from files, beside this one or in the working folder.")
            .optional(
                    "from",
                    object().optional(
                                    "vault",
                                    matching("[\\w-][\\w.-]*(/[\\w-][\\w.-]*)+", "a path such as secret/shop"),
                                    "A path in Vault, all of whose keys become entries.")
                            .optional("environment", mapOf(TEXT), "Entries, each with the name of a variable.")
                            .optional(
                                    "files",
                                    mapOf(matching("/.*", "an absolute path")),
                                    "Entries, each with a file on the server."),
                    "Entries that are read at each run, and never stored.");

    private static final Shape NEW_SECRET = CommonShapes.resource(SECRET_NAME, VERSION, "secret")
            .optional("tenant", TENANT, "Makes it the one that tenant:name finds first.")
            .required("secret", ENTRIES, "Its type and entries.");

    private static final Shape OLD_SECRET = CommonShapes.resource(SECRET_NAME, VERSION, "instance-secret")
            .required("instance-secret", ENTRIES, "Its type and entries.");

    static final Shape SECRET = either(
            written -> written.has("instance-secret") || written.text("type").equals(Optional.of("instance-secret"))
                    ? OLD_SECRET
                    : NEW_SECRET,
            NEW_SECRET,
            OLD_SECRET);

    private static final Shape NEW_DEPOT = CommonShapes.resource(DEPOT_NAME, VERSION, "depot")
            .required(
                    "spec",
                    object().required("type", TEXT, "The system, such as postgresql, snowflake or lakehouse.")
                            .required("spec", mapOf(ANYTHING), "Where it is, such as host, port and database.")
                            .optional(
                                    "secrets",
                                    listOf(object().required("id", TEXT, "A secret's name, or tenant:name.")
                                            .required(
                                                    "purpose",
                                                    oneOf("scan", "query", "rw"),
                                                    "What the login is for: scan, query or rw.")),
                                    "Its logins.")
                            .optional("sensitive", SENSITIVE, "What a load into it does with tagged columns.")
                            .optional("description", TEXT, "What it holds.")
                            .optional("external", FLAG, "Kept, and of no effect."),
                    "The system and its logins.");

    private static final Shape OLD_DEPOT = oldDepot("jdbc");

    static final Shape DEPOT =
            either(written -> written.has("depot") ? oldDepot(oldBlock(written)) : NEW_DEPOT, NEW_DEPOT, OLD_DEPOT);

    private ConnectionShapes() {}

    /** The key that holds an older depot's settings. */
    static String oldBlock(Fields depot) {
        String type = depot.text("depot.type").orElse("jdbc").toLowerCase(Locale.ROOT);
        return depot.object("depot").entries().containsKey(type) ? type : "jdbc";
    }

    private static Shape oldDepot(String block) {
        return CommonShapes.resource(DEPOT_NAME, VERSION, "depot")
                .required(
                        "depot",
                        object().required("type", TEXT, "The system.")
                                .optional(
                                        block,
                                        mapOf(ANYTHING),
                                        "Where it is. The key is jdbc, or the type in lower case.")
                                .optional(
                                        "secrets",
                                        listOf(object().required("name", TEXT, "A secret's name.")
                                                .optional("keys", listOf(TEXT), "Kept, and of no effect.")
                                                .optional("allkeys", FLAG, "Kept, and of no effect.")),
                                        "Its logins.")
                                .optional("sensitive", SENSITIVE, "What a load into it does with tagged columns.")
                                .optional("description", TEXT, "What it holds.")
                                .optional("compute", TEXT, "Kept, and of no effect.")
                                .optional("external", FLAG, "Kept, and of no effect.")
                                .warningOfOthers(),
                        "The older form of spec.");
    }
}
