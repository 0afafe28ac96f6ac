import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True, max_length=5000)),
                ("notice", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "task",
                    models.CharField(
                        choices=[
                            ("both", "Tables and cells"),
                            ("tables", "Tables only: genuine or layout"),
                            ("cells", "Cells only: label or value"),
                        ],
                        default="both",
                        max_length=10,
                    ),
                ),
                (
                    "grouping",
                    models.CharField(
                        choices=[
                            ("site", "By site"),
                            ("page", "By page (for a corpus from one site)"),
                        ],
                        default="site",
                        max_length=10,
                    ),
                ),
                (
                    "consensus",
                    models.CharField(
                        choices=[
                            ("unanimous", "Unanimous"),
                            ("majority", "Majority"),
                            ("dawid-skene", "Dawid-Skene"),
                        ],
                        default="unanimous",
                        max_length=20,
                    ),
                ),
                (
                    "confidence_threshold",
                    models.FloatField(
                        default=0.95,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                ("tie_break", models.BooleanField(default=False)),
                (
                    "check_share",
                    models.FloatField(
                        default=0.0,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                (
                    "order",
                    models.CharField(
                        choices=[
                            ("random", "Random"),
                            ("uncertainty", "Uncertain and diverse tables first"),
                        ],
                        default="random",
                        max_length=20,
                    ),
                ),
                (
                    "random_share",
                    models.FloatField(
                        default=0.2,
                        validators=[
                            django.core.validators.MinValueValidator(0.05),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                ("retrain_every", models.PositiveIntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("unsampled", "Not in a round"),
                            ("judging", "To judge"),
                            ("disputed", "To adjudicate"),
                            ("gold", "Gold"),
                            ("excluded", "Excluded"),
                        ],
                        default="unsampled",
                        max_length=10,
                    ),
                ),
                ("disagreement", models.FloatField(default=0.0)),
                ("site", models.TextField()),
                ("language", models.CharField(blank=True, max_length=20)),
                ("leaf", models.BooleanField(default=True)),
                ("height", models.PositiveIntegerField()),
                ("width", models.PositiveIntegerField()),
                ("spans", models.JSONField(default=list)),
                ("rows", models.JSONField()),
                ("html", models.TextField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Census",
            fields=[
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="census",
                        serialize=False,
                        to="annotator.project",
                    ),
                ),
                ("figures", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Settlement",
            fields=[
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotator.project",
                    ),
                ),
                ("asked", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("reliability", models.JSONField(default=dict)),
                ("refit_at", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Constraint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("property_iri", models.TextField()),
                ("rule", models.CharField(max_length=10)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("suggested", "Suggested"),
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                        ],
                        default="suggested",
                        max_length=10,
                    ),
                ),
                ("agreeing", models.PositiveIntegerField()),
                ("cases", models.PositiveIntegerField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="constraints",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FeatureRow",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="annotator.table",
                    ),
                ),
                ("version", models.BigIntegerField()),
                ("numbers", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Gold",
            fields=[
                ("genuine", models.BooleanField(null=True)),
                (
                    "type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("horizontal", "horizontal"),
                            ("vertical", "vertical"),
                            ("matrix", "matrix"),
                            ("other", "other"),
                        ],
                        max_length=10,
                    ),
                ),
                ("roles", models.TextField(blank=True)),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="gold",
                        serialize=False,
                        to="annotator.table",
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("unanimous", "Unanimous"),
                            ("single", "Single"),
                            ("assisted", "Assisted"),
                            ("aggregated", "Aggregated"),
                            ("adjudicated", "Adjudicated"),
                            ("imported", "Imported"),
                        ],
                        max_length=20,
                    ),
                ),
                ("representative", models.BooleanField(default=True)),
                ("confidence", models.FloatField(null=True)),
                ("settled", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rendering",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rendering",
                        serialize=False,
                        to="annotator.table",
                    ),
                ),
                ("screenshot", models.FileField(blank=True, upload_to="")),
                ("thumbnail", models.FileField(blank=True, upload_to="")),
                ("error", models.TextField(blank=True)),
                ("styles", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                ("genuine", models.BooleanField(null=True)),
                ("genuine_probability", models.FloatField(null=True)),
                ("roles", models.TextField(blank=True)),
                ("label_probabilities", models.BinaryField(default=b"")),
                ("saw_site", models.BooleanField()),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="suggestion",
                        serialize=False,
                        to="annotator.table",
                    ),
                ),
                ("source", models.CharField(max_length=50)),
                ("proposal", models.CharField(max_length=50)),
                ("look", models.CharField(max_length=50)),
            ],
        ),
        migrations.CreateModel(
            name="Words",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="words",
                        serialize=False,
                        to="annotator.table",
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Breach",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.PositiveIntegerField()),
                (
                    "constraint",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="breaches",
                        to="annotator.constraint",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotator.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("random", "Random draw"),
                            ("model", "Model's pick"),
                            ("tie-break", "Tie-break"),
                            ("check", "Hidden check"),
                            ("qualification", "Qualification"),
                            ("imported", "Imported"),
                        ],
                        default="random",
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("leased", "Leased"),
                            ("expired", "Expired"),
                            ("skipped", "Skipped"),
                            ("judged", "Judged"),
                        ],
                        default="leased",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires", models.DateTimeField(null=True)),
                ("skip_reason", models.TextField(blank=True)),
                ("assisted", models.BooleanField(default=False)),
                ("swept", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotator.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guideline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guidelines",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("names", models.JSONField(default=list)),
                ("queue", models.BooleanField(default=True)),
                ("read_through", models.BooleanField(default=False)),
                ("report", models.JSONField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportBlock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("share", models.PositiveSmallIntegerField()),
                ("done", models.PositiveIntegerField(default=0)),
                ("report", models.JSONField(default=dict)),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to="annotator.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportedLabel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("genuine", models.BooleanField(null=True)),
                (
                    "type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("horizontal", "horizontal"),
                            ("vertical", "vertical"),
                            ("matrix", "matrix"),
                            ("other", "other"),
                        ],
                        max_length=10,
                    ),
                ),
                ("roles", models.TextField(blank=True)),
                ("digest", models.CharField(max_length=64)),
                ("origin", models.CharField(blank=True, max_length=50)),
                ("source", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imported_labels",
                        to="annotator.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=64, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("adjudicator", "Adjudicator"),
                            ("judge", "Judge"),
                            ("viewer", "Viewer"),
                        ],
                        max_length=20,
                    ),
                ),
                ("places", models.PositiveIntegerField()),
                ("expires", models.DateTimeField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Judgment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("genuine", models.BooleanField(null=True)),
                (
                    "type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("horizontal", "horizontal"),
                            ("vertical", "vertical"),
                            ("matrix", "matrix"),
                            ("other", "other"),
                        ],
                        max_length=10,
                    ),
                ),
                ("roles", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("submit_id", models.UUIDField(unique=True)),
                ("assisted", models.BooleanField(default=False)),
                ("flagged", models.BooleanField(default=False)),
                ("comment", models.TextField(blank=True)),
                ("duration_ms", models.PositiveIntegerField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assignment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judgments",
                        to="annotator.assignment",
                    ),
                ),
                (
                    "guideline",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotator.guideline",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="assignment",
            name="independent",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotator.judgment",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="latest",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotator.judgment",
            ),
        ),
        migrations.CreateModel(
            name="LabelUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("label", models.TextField()),
                ("tables", models.PositiveIntegerField()),
                ("example", models.TextField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="label_uses",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mapping",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("label", models.TextField()),
                ("property_iri", models.TextField(blank=True)),
                ("class_iri", models.TextField(blank=True)),
                ("infobox_class_iri", models.TextField(blank=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mappings",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("adjudicator", "Adjudicator"),
                            ("judge", "Judge"),
                            ("viewer", "Viewer"),
                        ],
                        default="judge",
                        max_length=20,
                    ),
                ),
                ("simulated", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("excluded", models.BooleanField(default=False)),
                ("joined", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="annotator.project",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JudgeExclusion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("excluded", models.BooleanField()),
                ("reason", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.member",
                    ),
                ),
                (
                    "judge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exclusions",
                        to="annotator.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("task", models.CharField(max_length=200)),
                ("queue", models.CharField(max_length=20)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("worker", models.CharField(blank=True, max_length=300)),
                ("deadline", models.DateTimeField()),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveBigIntegerField(default=0)),
                ("message", models.TextField(blank=True)),
                ("log", models.TextField(blank=True)),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="annotator.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="annotator.project",
                    ),
                ),
                (
                    "started_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotator.member",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="guideline",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="annotator.member",
            ),
        ),
        migrations.CreateModel(
            name="Exposure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "shown",
                    models.CharField(
                        choices=[
                            ("gold", "Gold"),
                            ("prediction", "Prediction"),
                            ("answer", "Another's answer"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exposures",
                        to="annotator.table",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exposures",
                        to="annotator.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("genuine", models.BooleanField(null=True)),
                (
                    "type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("horizontal", "horizontal"),
                            ("vertical", "vertical"),
                            ("matrix", "matrix"),
                            ("other", "other"),
                        ],
                        max_length=10,
                    ),
                ),
                ("roles", models.TextField(blank=True)),
                ("excluded", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="annotator.table",
                    ),
                ),
                (
                    "adjudicator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="decisions",
                        to="annotator.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="assignment",
            name="judge",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="assignments",
                to="annotator.member",
            ),
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("name", models.TextField()),
                ("url", models.TextField(blank=True)),
                ("charset", models.TextField(blank=True)),
                ("last_modified", models.TextField(blank=True)),
                ("resources", models.JSONField(default=dict)),
                ("content", models.BinaryField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Occurrence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("place", models.CharField(max_length=64)),
                ("table_index", models.PositiveIntegerField(default=0)),
                ("given_id", models.JSONField(null=True)),
                ("url", models.TextField(blank=True)),
                ("site", models.TextField()),
                ("context", models.JSONField(default=dict)),
                ("extra", models.JSONField(default=dict)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="annotator.project",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="annotator.table",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="annotator.page",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(allow_unicode=True, db_index=False, max_length=100)),
                ("description", models.TextField(blank=True)),
                ("options", models.JSONField(default=dict)),
                ("counts", models.JSONField(default=dict)),
                ("files", models.JSONField(default=list)),
                ("card", models.TextField()),
                ("archive", models.FileField(max_length=300, upload_to="")),
                ("size", models.PositiveBigIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("ledger", models.FileField(max_length=300, upload_to="")),
                ("created", models.DateTimeField()),
                (
                    "job",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="release",
                        to="annotator.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="releases",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Resource",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("media_type", models.TextField(blank=True)),
                ("content", models.BinaryField()),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="resources",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=100)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("main", "Main: makes gold"),
                            ("pilot", "Pilot: stays out of the gold"),
                            ("qualification", "Qualification: tests judges, with feedback"),
                        ],
                        default="main",
                        max_length=20,
                    ),
                ),
                (
                    "overlap",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "overlap_share",
                    models.FloatField(
                        default=1.0,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                ("assisted", models.BooleanField(default=False)),
                ("supersedes", models.BooleanField(default=True)),
                ("takes_imports", models.BooleanField(default=False)),
                ("open", models.BooleanField(default=True)),
                (
                    "lease_minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(10080),
                        ],
                    ),
                ),
                (
                    "pass_mark",
                    models.FloatField(
                        default=0.8,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("size", models.PositiveIntegerField(default=0)),
                ("tickets", models.BigIntegerField(default=0)),
                ("draws", models.BigIntegerField(default=0)),
                (
                    "guideline",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="rounds",
                        to="annotator.guideline",
                    ),
                ),
                (
                    "judges",
                    models.ManyToManyField(
                        blank=True, related_name="rounds", to="annotator.member"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("wanted", models.PositiveSmallIntegerField()),
                ("free", models.SmallIntegerField()),
                ("position", models.FloatField()),
                ("lot", models.FloatField(default=0.0)),
                ("priority", models.FloatField(null=True)),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("random", "Random draw"),
                            ("model", "Model's pick"),
                            ("tie-break", "Tie-break"),
                            ("check", "Hidden check"),
                            ("qualification", "Qualification"),
                            ("imported", "Imported"),
                        ],
                        max_length=20,
                    ),
                ),
                ("ticket", models.BigIntegerField(null=True)),
                ("tie_break", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="annotator.table",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="annotator.round",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="assignment",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="annotator.round",
            ),
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "task",
                    models.CharField(
                        choices=[("genuine", "Genuine or layout"), ("roles", "Cell roles")],
                        max_length=10,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("trained", "Trained"),
                            ("baseline", "Baseline"),
                            ("uploaded", "Uploaded"),
                        ],
                        default="trained",
                        max_length=10,
                    ),
                ),
                ("method", models.CharField(max_length=100)),
                ("finished", models.BooleanField(default=False)),
                ("active", models.BooleanField(default=False)),
                ("activated", models.DateTimeField(null=True)),
                ("promotion", models.TextField(blank=True)),
                ("seed", models.PositiveIntegerField(default=0)),
                ("folds", models.PositiveSmallIntegerField(default=5)),
                ("settings", models.JSONField(default=dict)),
                ("versions", models.JSONField(default=dict)),
                ("sampler", models.CharField(blank=True, max_length=200)),
                ("trained_on", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0.0)),
                ("scores", models.JSONField(default=dict)),
                ("curves", models.JSONField(default=dict)),
                ("ceiling", models.JSONField(default=dict)),
                ("note", models.TextField(blank=True)),
                ("snapshot", models.FileField(blank=True, max_length=300, upload_to="")),
                ("model", models.FileField(blank=True, max_length=300, upload_to="")),
                ("outcomes", models.FileField(blank=True, max_length=300, upload_to="")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="runs",
                        to="annotator.job",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prediction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("genuine", models.BooleanField(null=True)),
                ("genuine_probability", models.FloatField(null=True)),
                ("roles", models.TextField(blank=True)),
                ("label_probabilities", models.BinaryField(default=b"")),
                ("saw_site", models.BooleanField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="predictions",
                        to="annotator.table",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="predictions",
                        to="annotator.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sample",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("filters", models.JSONField(default=dict)),
                ("seed", models.PositiveIntegerField()),
                ("size", models.PositiveIntegerField(null=True)),
                ("site_cap", models.PositiveIntegerField(null=True)),
                ("replaces", models.BooleanField(default=False)),
                ("population", models.PositiveIntegerField(default=0)),
                ("drawn", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="annotator.project",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="annotator.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cursor", models.BigIntegerField(default=0)),
                ("score", models.FloatField(null=True)),
                ("passed", models.BooleanField(null=True)),
                (
                    "judge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="annotator.member",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="annotator.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("basis", models.CharField(max_length=64)),
                ("content", models.JSONField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotator.project",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="constraint",
            constraint=models.UniqueConstraint(
                fields=("project", "property_iri", "rule"), name="one_constraint"
            ),
        ),
        migrations.AddField(
            model_name="gold",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="gold",
                to="annotator.project",
            ),
        ),
        migrations.AddIndex(
            model_name="rendering",
            index=models.Index(
                condition=models.Q(("error", ""), _negated=True),
                fields=["table"],
                name="failed_renderings",
            ),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="suggestions",
                to="annotator.project",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                fields=["project", "status", "-disagreement"], name="annotator_t_project_9fbef9_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                fields=["project", "id", "status", "leaf", "height", "width", "language"],
                name="table_facets",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="one_table"),
        ),
        migrations.AddConstraint(
            model_name="importblock",
            constraint=models.UniqueConstraint(fields=("source", "number"), name="one_block"),
        ),
        migrations.AddConstraint(
            model_name="importedlabel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("genuine", True), ("genuine__isnull", False)),
                    ("roles", ""),
                    _connector="OR",
                ),
                name="importedlabel_roles_imply_genuine",
            ),
        ),
        migrations.AddConstraint(
            model_name="importedlabel",
            constraint=models.UniqueConstraint(
                fields=("table", "digest"), name="one_imported_label"
            ),
        ),
        migrations.AddConstraint(
            model_name="judgment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("genuine", True), ("genuine__isnull", False)),
                    ("roles", ""),
                    _connector="OR",
                ),
                name="judgment_roles_imply_genuine",
            ),
        ),
        migrations.AddConstraint(
            model_name="judgment",
            constraint=models.UniqueConstraint(
                fields=("assignment", "revision"), name="one_revision"
            ),
        ),
        migrations.AddIndex(
            model_name="labeluse",
            index=models.Index(
                fields=["project", "-tables", "key"], name="annotator_l_project_07ca1a_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="labeluse",
            constraint=models.UniqueConstraint(fields=("project", "key"), name="one_label_use"),
        ),
        migrations.AddConstraint(
            model_name="mapping",
            constraint=models.UniqueConstraint(fields=("project", "key"), name="one_mapping"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("project", "user"), name="one_membership"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "deadline"], name="annotator_j_state_f9e5d1_idx"),
        ),
        migrations.AddConstraint(
            model_name="guideline",
            constraint=models.UniqueConstraint(fields=("project", "version"), name="one_version"),
        ),
        migrations.AddConstraint(
            model_name="exposure",
            constraint=models.UniqueConstraint(
                fields=("member", "table", "shown"), name="one_exposure"
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("genuine", True), ("genuine__isnull", False)),
                    ("roles", ""),
                    _connector="OR",
                ),
                name="decision_roles_imply_genuine",
            ),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="one_page"),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(fields=["table", "page"], name="annotator_o_table_i_f0497a_idx"),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(fields=["project", "id"], name="annotator_o_project_738e15_idx"),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(
                fields=["project", "site", "table"], name="annotator_o_project_4e1078_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="occurrence",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="one_occurrence"),
        ),
        migrations.AddConstraint(
            model_name="occurrence",
            constraint=models.UniqueConstraint(fields=("project", "place"), name="one_place"),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(fields=("project", "slug"), name="one_release"),
        ),
        migrations.AddConstraint(
            model_name="resource",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="one_resource"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("project", "number"), name="one_round_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(("overlap__gte", 1)), name="some_overlap"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("free__gt", 0), ("ticket__isnull", True)),
                fields=["round", "position"],
                name="random_order",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(
                    ("free__gt", 0), ("ticket__isnull", True), ("priority__isnull", False)
                ),
                fields=["round", "priority"],
                name="model_order",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("free__gt", 0), ("ticket__isnull", False)),
                fields=["round", "ticket"],
                name="line_order",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("reason", "model")),
                fields=["round", "position"],
                name="model_picks",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("round", "table"), name="one_item"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("free__gte", 0)), name="within_overlap"
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                fields=["judge", "state", "id"], name="annotator_a_judge_i_f708f7_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                condition=models.Q(("state", "leased")), fields=["round", "expires"], name="leases"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                fields=("round", "table", "judge"), name="one_assignment"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True)),
                fields=("project", "task"),
                name="one_active_run",
            ),
        ),
        migrations.AddConstraint(
            model_name="prediction",
            constraint=models.UniqueConstraint(fields=("run", "table"), name="one_prediction"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("round", "judge"), name="one_seat"),
        ),
        migrations.AddConstraint(
            model_name="storedreport",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_report"),
        ),
        migrations.AddIndex(
            model_name="gold",
            index=models.Index(
                fields=["project", "origin", "genuine"], name="annotator_g_project_656f49_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="gold",
            index=models.Index(
                fields=["project", "settled"], name="annotator_g_project_f4560a_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="gold",
            index=models.Index(fields=["project", "table"], name="annotator_g_project_413625_idx"),
        ),
        migrations.AddConstraint(
            model_name="gold",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("genuine", True), ("genuine__isnull", False)),
                    ("roles", ""),
                    _connector="OR",
                ),
                name="gold_roles_imply_genuine",
            ),
        ),
        migrations.AddIndex(
            model_name="suggestion",
            index=models.Index(
                fields=["project", "proposal", "look"], name="annotator_s_project_2514e6_idx"
            ),
        ),
    ]
