//! Mods that need or contradict each other.

use crate::process::Sandbox;

#[test]
fn a_mod_waits_for_those_that_it_needs_which_are_found_among_the_installed() {
    let sandbox = Sandbox::new();
    sandbox.write("late.ron", r#"[Mod(id: "late", needs: ["early >= 1.9"]), Monster(id: "eft", speed: 3)]"#);
    sandbox.write(
        "mods/Any Name/x.ron",
        r#"[Mod(id: "early", version: 1.10), Monster(id: "eft", like: "newt")]"#,
    );
    let order = "  1. base\n  2. early 1.10: adds 1 monster\n  3. late: changes 1 monster\n";
    assert!(
        sandbox.output("check late.ron").contains(order)
            && sandbox.output("check late.ron EARLY").contains(order)
    );

    sandbox.write(
        "mods/Any Name/x.ron",
        r#"[Mod(id: "early", version: "1.2"), Monster(id: "eft", like: "newt")]"#,
    );
    sandbox
        .run("check late.ron", "")
        .assert_failed(1, &["late.ron:1:26: this needs version 1.9 or later of `early`"]);
    sandbox.write(
        "mods/Any Name/x.ron",
        r#"[Mod(id: "early", version: "2", needs: ["late"]), Monster(id: "eft", like: "newt")]"#,
    );
    sandbox.run("check late.ron", "").assert_failed(1, &["cycle: late needs early needs late"]);
}

#[test]
fn check_reports_two_mods_that_set_one_field_and_the_later_wins() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", r#"[Monster(id: "newt", speed: 1, level: 2, traits: Add([Flies])), Rules(id: "rules", force: (chance: (1, 2)))]"#);
    sandbox.write("b.ron", r#"[Monster(id: "newt", speed: 2, ac: 3, traits: Add([Warm])), Rules(id: "rules", force: (exempt_deepest: 1)),
        Monster(id: "eft", like: "newt", level: 9)]"#);
    let outcome = sandbox.run("check a.ron b.ron", "");
    assert_eq!((outcome.status, outcome.err.matches("warning:").count()), (Some(0), 1), "{}", outcome.err);
    assert!(
        outcome.err.contains("b.ron:1:22: the mods `a` and `b` both set `speed` of monster `newt`")
            && outcome.err.contains("a.ron:1:29")
    );
    assert!(sandbox.output("mod show newt --mod b.ron --mod a.ron").contains("speed: 1,"));

    sandbox.write(
        "c.ron",
        r#"[Monster(id: "newt", traits: []), Monster(id: "fox", ac: 1), Monster(id: "fox", ac: 2)]"#,
    );
    let warnings = sandbox.run("check a.ron c.ron", "").err;
    assert!(
        warnings.contains("both set `traits`") && warnings.contains("`ac` of monster `fox` is set twice"),
        "{warnings}"
    );
}
