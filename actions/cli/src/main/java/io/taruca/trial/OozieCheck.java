package io.taruca.trial;

import io.taruca.catalog.HiveUrl;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.config.Key;
import io.taruca.definition.TableDefinition;
import io.taruca.deploy.Credentials;
import io.taruca.deploy.Deployment;
import io.taruca.deploy.Oozie;
import io.taruca.step.Context;
import io.taruca.step.Scratch;
import io.taruca.table.TableFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.oozie.client.OozieClient;

/** Whether this user's workflows for one table would start. */
public final class OozieCheck {
    private OozieCheck() {}

    /** {@code context} is as a launcher will see it. Returns what it found, or throws. */
    public static String of(Context context) throws IOException {
        Deployment deployment = new Deployment(context.settings(), context.log());
        Oozie oozie = new Oozie(context.settings(), context.log());
        OozieClient.SYSTEM_MODE mode = oozie.ask(OozieClient::getSystemMode);
        if (mode != OozieClient.SYSTEM_MODE.NORMAL) {
            throw new TarucaException(
                    ErrorCode.OOZIE_FAILED,
                    "Oozie is in the mode " + mode + ".",
                    "Have its admin run: oozie admin -systemmode NORMAL");
        }
        if (context.definition().registers(CatalogKind.SPARK)) {
            context.services().sparkSetup().checkCatalogConfigured();
        }
        checkCredentials(context, oozie);
        new Scratch(deployment.root(), context.loadId()).close();
        return "answers; Taruca is " + (deployment.hasProduct() ? "" : "not yet ") + "deployed in " + deployment.root();
    }

    private static List<String> neededCredentials(Context context) throws IOException {
        TableDefinition table = context.definition();
        List<String> needed = new ArrayList<>();
        if (table.registers(CatalogKind.SPARK) || table.readsOtherTables()) {
            needed.add(Credentials.HCAT);
        }
        if (table.registers(CatalogKind.HIVE)
                && HiveUrl.of(context.settings().config(), context.services().fileSystems())
                        .principal()
                        .isPresent()) {
            needed.add(Credentials.HIVE2);
        }
        TableFormat.of(table.format())
                .server()
                .filter(server -> server.needsToken(context.settings()))
                .ifPresent(server -> needed.add(server.credentialType()));
        return needed;
    }

    private static void checkCredentials(Context context, Oozie oozie) throws IOException {
        List<String> listed = Credentials.listed(context.settings().config());
        for (String type : neededCredentials(context)) {
            if (UserGroupInformation.isSecurityEnabled() && !listed.contains(type)) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        "the cluster uses Kerberos, and this table's launchers would have no " + type + " token.",
                        "Add " + type + " to " + Key.OOZIE_CREDENTIALS + ", and deploy.");
            }
        }
        for (String type : listed) {
            String key = "oozie.credentials.credentialclasses";
            if (!oozie.ask(OozieClient::getServerConfiguration)
                    .getOrDefault(key, "")
                    .matches("(?s)(.*[\\s,])?" + Pattern.quote(type) + "=.*")) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        "Oozie has no credential type " + type + ".",
                        "Have its admin add it to " + key + " in oozie-site.xml, or take it out of "
                                + Key.OOZIE_CREDENTIALS + ".");
            }
        }
    }
}
