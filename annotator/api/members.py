from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, validated
from annotator.models import Invitation, Member
from annotator.projects.members import change_member, invite, open_invitations
from annotator.projects.rights import Right


class MemberSerializer(serializers.ModelSerializer[Member]):
    class Meta:
        model = Member
        fields = ("id", "name", "role", "removed", "simulated", "excluded", "joined")
        read_only_fields = ("name", "simulated", "excluded")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    places = serializers.IntegerField(min_value=1, max_value=1000, default=10)
    days = serializers.IntegerField(min_value=1, max_value=90, default=7, write_only=True)
    link = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ("id", "role", "places", "days", "expires", "link")
        read_only_fields = ("expires",)

    def get_link(self, invitation: Invitation) -> str:
        request: Request = self.context["request"]
        return request.build_absolute_uri(reverse("join", args=[invitation.token]))


class OwnerView(ProjectView):
    read_right = Right.MANAGE


class MemberList(OwnerView):
    @extend_schema(responses=MemberSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the project's members."""
        return self.paginated(self.project.members.order_by("pk"), MemberSerializer)


class MemberDetail(OwnerView):
    serializer_class = MemberSerializer

    def patch(self, request: Request, project: str, pk: int) -> Response:
        """Change a member's role, or end their access. Their judgments are kept."""
        member = get_object_or_404(self.project.members, pk=pk)
        changes = validated(MemberSerializer, request.data, partial=True)
        change_member(member=member, **{"role": member.role, "removed": member.removed, **changes})
        return Response(MemberSerializer(member).data)


class InvitationList(OwnerView):
    serializer_class = InvitationSerializer

    @extend_schema(responses=InvitationSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the invitation links that still work."""
        invitations = open_invitations().filter(project=self.project).order_by("pk")
        return self.paginated(invitations, InvitationSerializer)

    @extend_schema(responses={201: InvitationSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Make an invitation link."""
        invitation = invite(project=self.project, **validated(InvitationSerializer, request.data))
        return Response(self.get_serializer(invitation).data, status=201)


class InvitationDetail(OwnerView):
    serializer_class = InvitationSerializer

    def delete(self, request: Request, project: str, pk: int) -> Response:
        """Revoke an invitation link."""
        get_object_or_404(self.project.invitations, pk=pk).delete()
        return Response(status=204)


urlpatterns = [
    path("members/", MemberList.as_view(), name="api-members"),
    path("members/<int:pk>/", MemberDetail.as_view(), name="api-member"),
    path("invitations/", InvitationList.as_view(), name="api-invitations"),
    path("invitations/<int:pk>/", InvitationDetail.as_view(), name="api-invitation"),
]
