from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotator", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="judgment",
            name="answered",
            field=models.DateTimeField(null=True),
        ),
    ]
