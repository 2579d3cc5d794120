package io.cairn.pipelines.resources;

import static java.util.Objects.requireNonNullElse;

import io.cairn.connectors.Connectors;
import io.cairn.connectors.spi.Connector;
import io.cairn.core.Address;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.format.Place;
import io.cairn.pipelines.format.Shapes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A depot in either of its forms. */
public record Depot(Fields document) {
    /** What a load into the depot does with a tagged column. */
    public enum SensitivePolicy {
        ALLOW,
        MASK,
        DROP,
        REFUSE
    }

    private String top() {
        return document.has("depot") ? "depot" : "spec";
    }

    private String settingsField() {
        return document.has("depot") ? "depot." + ConnectionShapes.oldBlock(document) : "spec.spec";
    }

    /** In lower case; for {@code jdbc}, its subprotocol. */
    public String type() {
        String type = document.required(top() + ".type").toLowerCase(Locale.ROOT);
        return type.equals("jdbc")
                ? document.text(settingsField() + ".subprotocol").orElse(type).toLowerCase(Locale.ROOT)
                : type;
    }

    public SensitivePolicy policy() {
        return SensitivePolicy.valueOf(
                document.text(top() + ".sensitive").orElse("allow").toUpperCase(Locale.ROOT));
    }

    Address address(Connector connector, Map<String, String> credentials) {
        return connector.fromDepot(settings(), credentials);
    }

    private Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        document.object(settingsField())
                .flatten()
                .forEach((key, value) -> settings.put(key.replaceFirst("^(params|properties)\\.", ""), value));
        settings.remove("subprotocol");
        return settings;
    }

    /** The ids of its secrets by purpose. In the older form, a secret's own {@code acl} gives the purpose. */
    private Map<String, String> logins(Resources resources) {
        Map<String, String> logins = new HashMap<>();
        document.objects("spec.secrets")
                .forEach(secret -> logins.putIfAbsent(secret.required("purpose"), secret.required("id")));
        for (Fields secret : document.objects("depot.secrets")) {
            Optional<String> acl = resources
                    .find(ResourceKind.SECRET, secret.required("name"))
                    .flatMap(found -> KeptValues.entriesOf(found.document()).text("acl"));
            logins.putIfAbsent(acl.equals(Optional.of("r")) ? "query" : "rw", secret.required("name"));
        }
        return logins;
    }

    /** A depot with no secrets needs no login, and so may be written. */
    public boolean isWritable(Resources resources) {
        Map<String, String> logins = logins(resources);
        return logins.isEmpty() || logins.containsKey("rw");
    }

    /** The id of the secret to sign in with; empty if the depot has none. */
    Optional<String> login(Resources resources, DepotAddress address, boolean writing) {
        if (writing
                && (!isWritable(resources)
                        || (address.purpose() != null && !address.purpose().equals("rw")))) {
            throw Shapes.invalid("A sink needs the purpose rw, in its address and on a secret of the depot "
                    + address.depot() + ".");
        }
        Map<String, String> logins = logins(resources);
        return (writing ? Stream.of("rw") : Stream.of(requireNonNullElse(address.purpose(), ""), "query", "scan", "rw"))
                .flatMap(purpose -> Stream.ofNullable(logins.get(purpose)))
                .findFirst();
    }

    private static boolean holdsSecret(String value) {
        return value.contains("://")
                && !Address.replaceSecrets(value, (name, secret) -> "").equals(value);
    }

    static Fields check(Fields document, Place place) {
        Depot depot = new Depot(document);
        if (!document.has(depot.top() + ".type")) {
            return document;
        }
        Place settings = place.at(depot.settingsField());
        depot.settings().entrySet().stream()
                .filter(setting -> Address.isSecret(setting.getKey()) || holdsSecret(setting.getValue()))
                .forEach(setting -> settings.at(setting.getKey())
                        .error("Everyone can read a depot. Move this into a secret, and name that under secrets."));
        Connectors connectors = Connectors.builtIn();
        connectors
                .forDepot(depot.type())
                .ifPresentOrElse(
                        connector -> settings.attempt(() -> connector.locate(depot.address(connector, Map.of()))),
                        () -> PipelineChecks.reportUnknownSystem(
                                depot.type(), connectors.depotTypes(), place.at(depot.top() + ".type")));
        return document;
    }
}
