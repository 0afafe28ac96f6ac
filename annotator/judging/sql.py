from annotator.models.sql import change, id_list, row_lock, select, stored_grid, time_value

__all__ = ["change", "id_list", "row_lock", "select", "stored_grid", "time_value"]
