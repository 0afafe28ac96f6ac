"""Who may use each address. Written by hand, apart from the views, so that it can disagree."""

MEMBERS = {"owner", "adjudicator", "judge", "viewer"}
JUDGES = {"owner", "adjudicator", "judge"}
VIEWERS = {"owner", "adjudicator", "viewer"}
ADJUDICATORS = {"owner", "adjudicator"}
OWNERS = {"owner"}
USERS = MEMBERS | {"outsider"}
ANYONE = USERS | {"stranger"}
NOBODY = set()

# Those who may read, those who may write, and the names of the addresses.
RULES = [
    (ANYONE, ANYONE, "sign-in sign-in-link join reset-password live ready"),
    (NOBODY, ANYONE, "sign-out"),
    (USERS, USERS, "projects account"),
    (USERS, NOBODY, "api-schema api-docs"),
    (NOBODY, USERS, "revoke-token"),
    (OWNERS, OWNERS, "new-project"),
    (USERS, OWNERS, "api-projects"),
    (MEMBERS, OWNERS, "project guideline guideline-text api-project api-guideline"),
    (
        JUDGES,
        JUDGES,
        """desk sweep assignment-frame api-next api-leave api-judgments api-skips api-assignments
        api-own-preview""",
    ),
    (VIEWERS, VIEWERS, "trial api-table-preview"),
    (VIEWERS, ADJUDICATORS, "adjudicate api-adjudicate"),
    (ADJUDICATORS, ADJUDICATORS, "decide"),
    (
        VIEWERS,
        OWNERS,
        """import-report import-notes tables corpus-statistics table table-frame table-thumbnail
        table-screenshot rendering rounds round agreement agreement-tables judges judge adjudication
        runs run run-model compare learning suspects explain export export-file releases
        release-changes release release-file jobs job linked linked-mappings linked-constraints
        linked-breaches linked-breaches-of linked-cell linked-shapes linked-embedded
        linked-embedded-file

        api-imports api-tables api-table api-occurrences api-statistics api-grouping api-samples
        api-rounds api-round api-round-tables api-round-admit api-agreement api-agreement-tables
        api-judges api-judge-exclusion api-consensus api-gold api-adjudication api-table-history
        api-runs api-run-upload api-run api-run-active api-run-repeat api-run-model
        api-run-predictions api-run-suspects api-export api-releases api-release api-release-file
        api-release-changes api-jobs api-job api-linked-survey api-linked-labels api-linked-mappings
        api-linked-constraints api-linked-decide api-linked-breaches api-linked-shapes
        api-linked-embedded api-linked-embedded-file""",
    ),
    (
        OWNERS,
        OWNERS,
        """import grouping sample start-rendering project-settings delete-project new-round
        save-round round-tables round-admit edit-guideline exclude-judge consensus members member
        revoke-invitation retrain choose-methods upload-predictions change-run new-release
        cancel-job linked-save linked-upload linked-update linked-decide linked-read
        api-members api-member api-invitations api-invitation""",
    ),
]

ACCESS = {name: (readers, writers) for readers, writers, names in RULES for name in names.split()}
